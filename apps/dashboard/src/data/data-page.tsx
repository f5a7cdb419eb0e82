import type { ImportList, ImportSummary, UndoResult } from '#contracts/intake';
import { useEffect, useState, type ReactNode } from 'react';
import { request } from '../api/http.js';
import { useSaved } from '../api/saved.js';
import { useTask } from '../api/use-task.js';
import type { PageProps } from '../shell/pages.js';
import { countOf } from '../ui/format.js';
import { Failure, Notice, PageHeading } from '../ui/panels.js';
import { Connect } from './connect.js';
import { UploadInvitation } from './upload-invitation.js';
import { Health } from './health.js';
import { ImportHistory } from './import-history.js';
import { ImportResult } from './import-result.js';
import { Upload } from './upload.js';

export function DataPage({ live, file, onFile }: PageProps): ReactNode {
  const { canWrite } = useSaved();
  const [imported, setImported] = useState<ImportSummary>();
  const [undone, setUndone] = useState<UndoResult>();
  const { run, result: list, error } = useTask<ImportList>();
  const lost = live.connection === 'lost';
  const loadImports = (): void => run(() => request('/imports'));

  useEffect(() => {
    if (!lost) run(() => request('/imports'));
  }, [run, lost]);

  function onEnded(summary?: ImportSummary): void {
    if (summary) onFile(undefined);
    setImported(summary);
    setUndone(undefined);
    loadImports();
  }

  function onUndone(result: UndoResult): void {
    setImported(undefined);
    setUndone(result);
    loadImports();
  }

  return (
    <div className="narrow-page">
      <PageHeading title="Data" hint="Where the posts come from" />
      {undone && !file && <Notice tone="info">The import is undone: {countOf(undone.removed, 'post')} removed.</Notice>}
      {file && <Upload file={file} onCancel={() => onFile(undefined)} onEnded={onEnded} />}
      {!file && imported && (
        <ImportResult summary={imported} onUndone={onUndone} onClose={() => setImported(undefined)} />
      )}
      {!file && !imported && <UploadInvitation onFile={onFile} />}
      <Failure message={error && `The list of imports did not load. ${error}`} />
      {list && list.imports.length > 0 && (
        <ImportHistory imports={list.imports} onUndone={canWrite ? onUndone : undefined} />
      )}
      <div className="columns">
        <Health live={live} />
        <Connect />
      </div>
    </div>
  );
}
