import type { ReactNode } from 'react';

/** Commands to copy, each under the words that say what it is for. */
export function Commands({ commands }: { commands: Record<string, string> }): ReactNode {
  return (
    <dl className="commands stack">
      {Object.entries(commands).map(([label, command]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>
            <code>{command}</code>
          </dd>
        </div>
      ))}
    </dl>
  );
}
