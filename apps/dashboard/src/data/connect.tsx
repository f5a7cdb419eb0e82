import type { ReactNode } from 'react';
import { API_ROOT } from '../api/http.js';
import { Card } from '../ui/panels.js';

export function Connect(): ReactNode {
  const commands = {
    'Bluesky, which needs no key': 'npm start -- --source bluesky',
    'Mastodon, X or a news feed': 'npm start -- --source mastodon:HOST --source x --source rss:URL',
    'An invented stream, to look around': 'npm start -- --demo',
    'Or send your own posts to this server': `curl ${location.origin}${API_ROOT}/posts --json '[{"text":"What a lovely day"}]'`,
  };
  return (
    <Card title="Connect a source" hint="Sources are named when the server starts">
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
    </Card>
  );
}
