import type { ReactNode } from 'react';
import type { PageProps } from '../shell/pages.js';
import { navigate } from '../view/navigation.js';
import { Connect } from './connect.js';
import { UploadInvitation } from './upload-invitation.js';
import { Health } from './health.js';

export function FirstRun({ live, onFile }: PageProps): ReactNode {
  const hasSource = Boolean(live.status?.sources.length);

  function upload(file: File): void {
    onFile(file);
    navigate({ page: 'data' });
  }

  return (
    <div className="narrow-page first-run">
      <header>
        <h1>{hasSource ? 'Waiting for the first posts' : 'No posts yet'}</h1>
        <p>
          Upload posts that you already have, or connect a live source. Their emotions appear here as soon as they
          arrive.
        </p>
      </header>
      {hasSource && <Health live={live} />}
      <div className="columns">
        <UploadInvitation onFile={upload} />
        <Connect />
      </div>
    </div>
  );
}
