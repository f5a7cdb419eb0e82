import type { ImportPreview, Rejection } from '#contracts/intake';
import type { ReactNode } from 'react';
import { formatCount, formatMoment, TIME_ZONE } from '../ui/format.js';

const ROWS_SHOWN = 5;

function Table({ title, head, rows }: { title: string; head: ReactNode[]; rows: string[][] }): ReactNode {
  if (!rows.length) return null;
  return (
    <div>
      <h3 className="table-title">{title}</h3>
      <div className="data-table" role="region" aria-label={title} tabIndex={0}>
        <table>
          <thead>
            <tr>
              {head.map((cell, index) => (
                <th key={index}>{cell}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row, line) => (
              <tr key={line}>
                {row.map((cell, index) => (
                  <td key={index} title={cell} dir="auto">
                    {cell}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </div>
  );
}

export function Rejections({ title, rejections }: { title: string; rejections: Rejection[] }): ReactNode {
  return (
    <Table
      title={title}
      head={['Line', 'Reason']}
      rows={rejections.map(({ line, reason }) => [formatCount(line), reason])}
    />
  );
}

export function Preview({
  preview: { columns, found, rows, posts, rejections },
}: {
  preview: ImportPreview;
}): ReactNode {
  const head = columns.map((column) => {
    const part = Object.entries(found).find(([, name]) => name === column)?.[0];
    return (
      <>
        {column} {part && <mark>{part}</mark>}
      </>
    );
  });
  return (
    <>
      <Table title="The first rows of the file" head={head} rows={columns.length ? rows.slice(0, ROWS_SHOWN) : []} />
      <Table
        title="As they will be stored"
        head={[`Time (${TIME_ZONE})`, 'Author', 'Text']}
        rows={posts
          .slice(0, ROWS_SHOWN)
          .map(({ createdAt, author = '–', text }) => [formatMoment(createdAt), author, text])}
      />
      <Rejections title="Rows that will be rejected" rejections={rejections} />
    </>
  );
}
