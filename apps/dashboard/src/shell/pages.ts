import type { ComponentType } from 'react';
import type { Live } from '../api/use-live.js';
import { DataPage } from '../data/data-page.js';
import { Overview } from '../overview/overview.js';
import { TryPage } from '../try/try-page.js';
import type { Page, View } from '../view/view.js';

export interface PageProps {
  view: View;
  live: Live;
  canWrite: boolean;
  /** The file that is being uploaded. It outlives a page, since the first-run screen gives way when posts arrive. */
  file?: File;
  onFile: (file: File | undefined) => void;
}

/** In the order of the navigation. */
export const PAGES: Record<Page, { label: string; Content: ComponentType<PageProps>; analystsOnly?: true }> = {
  overview: { label: 'Overview', Content: Overview },
  data: { label: 'Data', Content: DataPage },
  try: { label: 'Try a text', Content: TryPage, analystsOnly: true },
};
