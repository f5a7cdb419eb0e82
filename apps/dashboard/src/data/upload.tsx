import type { ImportPreview, ImportSummary, ReadOptions } from '#contracts/intake';
import { useEffect, useState, type ReactNode } from 'react';
import { request } from '../api/http.js';
import { useTask } from '../api/use-task.js';
import { countOf } from '../ui/format.js';
import { Card, Failure, Loading, Notice } from '../ui/panels.js';
import { Preview } from './preview.js';
import { ReadOptionFields } from './read-options.js';

interface Props {
  file: File;
  onCancel: () => void;
  /** With the summary, unless it failed part of the way. */
  onEnded: (summary?: ImportSummary) => void;
}

/** Previews a file, and imports it when asked to. */
export function Upload({ file, onCancel, onEnded }: Props): ReactNode {
  const [options, setOptions] = useState<ReadOptions>({});
  const [preview, setPreview] = useState<ImportPreview>();
  const [sent, setSent] = useState(0);
  const { run: runPreview, ...previewing } = useTask<ImportPreview>();
  const importing = useTask<void>();

  useEffect(() => {
    runPreview(() => request('/imports/preview', { method: 'POST', query: { ...options, name: file.name }, file }));
  }, [file, options, runPreview]);
  // The last good preview stays through a failed one, so that the choice that caused it can be changed.
  if (previewing.result && previewing.result !== preview) setPreview(previewing.result);

  function start(): Promise<void> {
    const query = { ...options, name: file.name };
    return request<ImportSummary>('/imports', { method: 'POST', query, file, onProgress: setSent }).then(
      onEnded,
      (error) => {
        onEnded();
        throw error;
      },
    );
  }

  if (importing.busy) {
    return (
      <Card title={file.name} hint="Keep this tab open until it ends. An interrupted import can be run again.">
        <label className="field" role="status">
          Scoring and storing…
          <progress value={sent < 1 ? sent : undefined} />
        </label>
      </Card>
    );
  }

  const ready = preview && !preview.problem && !previewing.error;
  return (
    <Card
      title={file.name}
      hint={
        preview &&
        `${preview.format} · ${countOf(preview.columns.length, 'column')} · nothing is stored until you import it`
      }
    >
      <div className="stack" aria-busy={previewing.busy}>
        {!preview && previewing.busy && <Loading label="Reading the file" />}
        <Failure message={previewing.error ?? importing.error} />
        {preview?.problem && <Notice tone="warning">{preview.problem.message}</Notice>}
        {preview && <ReadOptionFields preview={preview} options={options} onChange={setOptions} />}
        {ready && preview.found.text && !preview.found.time && (
          <Notice tone="info">No column of times was found, so the posts will be dated now.</Notice>
        )}
        {preview && !previewing.error && <Preview preview={preview} />}
        <div className="row">
          <button className="button primary" disabled={!ready} onClick={() => importing.run(start)}>
            Import
          </button>
          <button className="button" onClick={onCancel}>
            Cancel
          </button>
        </div>
      </div>
    </Card>
  );
}
