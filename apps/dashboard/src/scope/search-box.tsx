import { useState, type ReactNode } from 'react';
import { request } from '../api/http.js';
import { useTask } from '../api/use-task.js';
import { Icon } from '../ui/icon.js';
import { QueryFault } from './query-fault.js';

export function SearchBox({ q = '', onSearch }: { q?: string; onSearch: (q: string | undefined) => void }): ReactNode {
  const [draft, setDraft] = useState(q);
  const [tried, setTried] = useState('');
  const check = useTask<void>();

  function search(text: string): void {
    setTried(text);
    check.run(async () => {
      // Over no time at all, so that only the query's syntax is checked, and a fault leaves the page as it is.
      if (text) await request('/posts', { query: { q: text, to: '1970-01-02', limit: 1 } });
      onSearch(text || undefined);
    });
  }

  return (
    <form
      className="search"
      role="search"
      onSubmit={(event) => {
        event.preventDefault();
        search(draft.trim());
      }}
    >
      <Icon name="search" />
      <input
        type="search"
        aria-label="Search"
        aria-invalid={Boolean(check.error)}
        placeholder='Search: refund OR "lost bag" NOT author:wren'
        spellCheck={false}
        autoCapitalize="off"
        value={draft}
        onChange={({ target: { value } }) => {
          setDraft(value);
          if (!value) search('');
        }}
      />
      {draft.trim() === tried && <QueryFault query={tried} task={check} />}
    </form>
  );
}
