import { postKey } from '#contracts/identity';
import type { StoryDetail } from '#contracts/triage';
import type { ReactNode } from 'react';
import type { Query } from '../api/http.js';
import { useSaved } from '../api/saved.js';
import { PostList } from '../posts/post-item.js';
import { countOf, formatCount, formatMoment } from '../ui/format.js';
import { Card, Failure, Pending } from '../ui/panels.js';
import { StatusBadge } from './status-badge.js';
import { StoryActions } from './story-actions.js';
import { History, RankReasons, SharersEmotions, Spread } from './story-evidence.js';
import { usePolled } from './use-polled.js';

/** Give it the story's id as its key, so that no action can fall on the story that was open before. */
export function StoryView({ id, scope }: { id: string; scope: Query }): ReactNode {
  const { result: story, error } = usePolled<StoryDetail>(`/triage/${encodeURIComponent(id)}`, scope);
  const { canWrite } = useSaved();
  if (!story) return <Pending label="Loading the story" error={error} />;
  const { lead, first, latest, posts, authors, firstAt } = story;
  return (
    <div className="story">
      <Failure message={error} />
      <Card
        title="Story"
        hint={
          <>
            <StatusBadge story={story} /> · {countOf(posts, 'post')} by {countOf(authors, 'author')} since{' '}
            {formatMoment(firstAt)}
          </>
        }
        actions={canWrite && <StoryActions story={story} scope={scope} />}
      >
        <PostList posts={[lead]} />
        {postKey(first) !== postKey(lead) && (
          <>
            <h3 className="hint first-post">Its first post</h3>
            <PostList posts={[first]} />
          </>
        )}
      </Card>
      {story.history.length > 0 && <History story={story} />}
      <div className="columns">
        <RankReasons story={story} />
        <div className="story">
          <Spread story={story} />
          <SharersEmotions story={story} />
        </div>
      </div>
      {posts > 1 && (
        <Card title="Latest posts" hint={`${formatCount(latest.length)} of ${formatCount(posts)}`}>
          <PostList posts={latest} />
        </Card>
      )}
    </div>
  );
}
