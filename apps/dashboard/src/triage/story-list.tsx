import type { QueuedStory } from '#contracts/triage';
import { useRef, type ReactNode } from 'react';
import { unescaped } from '../posts/pieces.js';
import { countOf } from '../ui/format.js';
import { navigate, ViewLink } from '../view/navigation.js';
import { StatusBadge } from './status-badge.js';

interface Props {
  stories: QueuedStory[];
  openId?: string;
}

function keepInSight(row: HTMLElement | null): void {
  const list = row?.closest('ol');
  if (!row || !list) return;
  // Unlike scrollIntoView, this leaves the page where it is.
  list.scrollTop = Math.min(
    row.offsetTop,
    Math.max(list.scrollTop, row.offsetTop + row.offsetHeight - list.clientHeight),
  );
}

export function StoryList({ stories, openId }: Props): ReactNode {
  const lastPlace = useRef(0);

  function step(by: 1 | -1): void {
    const place = stories.findIndex(({ id }) => id === openId);
    // A story that has just been decided has left the list, and the next one has its place.
    const wanted = place >= 0 ? place + by : lastPlace.current + Math.min(by, 0);
    lastPlace.current = Math.max(0, Math.min(wanted, stories.length - 1));
    navigate({ story: stories[lastPlace.current]!.id });
  }

  return (
    <>
      <ol className="story-list" aria-label="Stories">
        {stories.map((story, place) => (
          <li
            key={story.id}
            ref={story.id === openId ? keepInSight : undefined}
            onClick={() => (lastPlace.current = place)}
          >
            <ViewLink to={{ story: story.id }} aria-current={story.id === openId || undefined}>
              <span className="priority" title="Priority, of 100">
                {Math.round(story.priority)}
              </span>
              <span className="gist" dir="auto">
                {unescaped(story.lead.title ?? story.lead.text)}
              </span>
              <span className="hint">
                <StatusBadge story={story} />
                {countOf(story.posts, 'post')} · {countOf(story.authors, 'author')}
              </span>
            </ViewLink>
          </li>
        ))}
      </ol>
      <div className="row end">
        <button className="button small" aria-keyshortcuts="k" onClick={() => step(-1)}>
          Previous <kbd>k</kbd>
        </button>
        <button className="button small" aria-keyshortcuts="j" onClick={() => step(1)}>
          Next <kbd>j</kbd>
        </button>
      </div>
    </>
  );
}
