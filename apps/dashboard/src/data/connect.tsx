import type { ReactNode } from 'react';
import { API_ROOT } from '../api/http.js';
import { Commands } from '../ui/commands.js';
import { Card } from '../ui/panels.js';

export function Connect(): ReactNode {
  const commands = {
    'Bluesky, which needs no key': 'moodwire serve --source bluesky',
    'Mastodon, X or a news feed': 'moodwire serve --source mastodon:HOST --source x --source rss:URL',
    'An invented stream, to look around': 'moodwire serve --demo',
    'Or send your own posts to this server': `curl ${location.origin}${API_ROOT}/posts --json '[{"text":"What a lovely day"}]'`,
  };
  return (
    <Card title="Connect a source" hint="Sources are named when the server starts">
      <Commands commands={commands} />
    </Card>
  );
}
