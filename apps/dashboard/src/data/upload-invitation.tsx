import { useState, type ReactNode } from 'react';
import { useSaved } from '../api/saved.js';
import { Icon } from '../ui/icon.js';
import { Card, Empty } from '../ui/panels.js';

/** The file input covers the whole area, so the browser itself handles clicks, keys and drops. */
function FileDrop({ onFile }: { onFile: (file: File) => void }): ReactNode {
  const [over, setOver] = useState(false);
  return (
    <label
      className={over ? 'file-drop over' : 'file-drop'}
      onDragEnter={() => setOver(true)}
      onDragLeave={() => setOver(false)}
      onDrop={() => setOver(false)}
    >
      <Icon name="upload" />
      <strong>Choose a file, or drop it here</strong>
      <span className="hint">CSV, Excel, JSON, plain text or X’s tweets.js; gzipped too</span>
      <input type="file" title="" onChange={({ target }) => target.files?.[0] && onFile(target.files[0])} />
    </label>
  );
}

export function UploadInvitation({ onFile }: { onFile: (file: File) => void }): ReactNode {
  const { canWrite } = useSaved();
  return (
    <Card
      title="Upload a file"
      hint="You see its columns first, and can undo the import afterwards"
      className="invitation"
    >
      {canWrite ? <FileDrop onFile={onFile} /> : <Empty title="Uploading needs an analyst’s token" />}
    </Card>
  );
}
