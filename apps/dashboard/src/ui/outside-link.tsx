import type { ComponentProps, ReactNode } from 'react';

export function OutsideLink(attributes: ComponentProps<'a'>): ReactNode {
  return <a {...attributes} target="_blank" rel="noopener noreferrer nofollow" />;
}
