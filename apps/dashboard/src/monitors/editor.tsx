import type { Summary } from '#contracts/figures';
import type { Monitor } from '#contracts/monitors';
import type { PostsPage } from '#contracts/queries';
import { useState, type ReactNode, type SubmitEvent } from 'react';
import { saveMonitor } from '../api/saved.js';
import { useResource, useSettled } from '../api/use-resource.js';
import { useTask } from '../api/use-task.js';
import { PostList } from '../posts/post-item.js';
import { QueryFault } from '../scope/query-fault.js';
import { countOf } from '../ui/format.js';
import { Card, Empty, Failure, Notice, PageHeading, Properties } from '../ui/panels.js';
import { navigate, ViewLink } from '../view/navigation.js';
import { NO_FILTER, showing, type View } from '../view/view.js';

const PREVIEWED_POSTS = 20;
const SYNTAX = {
  orbit: 'the word, its #tag and its @name',
  '"dead battery"': 'a phrase',
  'batter*': 'words that begin this way',
  'a AND (b OR c) NOT d': 'operators, in capitals',
  'orbit NEAR/5 phone': 'at most five words between',
  'author:wren': 'also source, lang, site, emotion and your own columns',
};

export function opening(id: string): Partial<View> {
  return { ...NO_FILTER, ...showing(undefined), page: 'overview', monitor: id, category: undefined, edit: undefined };
}

export function Editor({ monitor, initialQuery }: { monitor?: Monitor; initialQuery: string }): ReactNode {
  const [name, setName] = useState(monitor?.name ?? '');
  const [query, setQuery] = useState(initialQuery);
  const q = useSettled(query);
  const page = useResource<PostsPage>(q.trim() ? '/posts' : undefined, { q, limit: PREVIEWED_POSTS });
  const summary = useResource<Summary>(q.trim() ? '/summary' : undefined, { q });
  const saving = useTask<void>();
  const count = summary.result?.posts;

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    saving.run(async () => navigate(opening((await saveMonitor({ name, query }, monitor?.id)).id)));
  }

  return (
    <>
      <PageHeading title={monitor ? 'Edit monitor' : 'New monitor'} hint="It covers the stored history too" />
      <div className="columns editor">
        <form className="card stack" onSubmit={submit}>
          {monitor?.fromConfig && (
            <Notice tone="warning">This monitor is in the config file, whose version returns at the next start.</Notice>
          )}
          <label className="field">
            Name
            <input value={name} maxLength={100} required autoFocus onChange={({ target }) => setName(target.value)} />
          </label>
          <label className="field">
            Query
            <textarea
              rows={4}
              value={query}
              required
              spellCheck={false}
              autoCapitalize="off"
              aria-invalid={Boolean(page.error)}
              onChange={({ target }) => setQuery(target.value)}
            />
          </label>
          <QueryFault query={q} task={page} />
          <Failure message={saving.error} />
          <div className="row">
            <button className="button primary" disabled={saving.busy || Boolean(page.error)}>
              Save
            </button>
            <ViewLink className="button" to={{ edit: undefined }}>
              Cancel
            </ViewLink>
          </div>
          <Properties properties={Object.entries(SYNTAX)} />
        </form>
        <Card
          title="Preview"
          hint={
            count !== undefined &&
            `${countOf(count, 'stored post')} ${count === 1 ? 'matches' : 'match'}${count > PREVIEWED_POSTS ? `; these are the newest ${PREVIEWED_POSTS}` : ''}`
          }
        >
          <div aria-busy={page.busy || q !== query}>
            {page.result?.posts.length ? (
              <PostList posts={page.result.posts} />
            ) : (
              <Empty
                title={
                  page.result
                    ? 'No stored post matches'
                    : page.error
                      ? 'The query has a fault'
                      : 'Matches appear as you type'
                }
              />
            )}
          </div>
        </Card>
      </div>
    </>
  );
}
