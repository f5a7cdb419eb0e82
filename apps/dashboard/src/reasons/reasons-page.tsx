import type { ReactNode } from 'react';
import { Timeline } from '../charts/timeline.js';
import { Scope } from '../scope/scope.js';
import type { PageProps } from '../shell/pages.js';
import { Explanation, reasonsQuery } from './explanation.js';

export function ReasonsPage(page: PageProps): ReactNode {
  const { view } = page;
  return (
    <Scope {...page} exports={(shown) => [{ view: 'reasons', label: 'What rose', query: reasonsQuery(shown, view) }]}>
      {(shown) => (
        <>
          <Timeline shown={shown} view={view} choosing />
          <Explanation shown={shown} view={view} />
        </>
      )}
    </Scope>
  );
}
