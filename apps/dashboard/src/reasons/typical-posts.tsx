import type { Reasons } from '#contracts/analysis';
import type { ReactNode } from 'react';
import { PostList } from '../posts/post-item.js';
import { Card } from '../ui/panels.js';

export function TypicalPosts({ reasons: { typical } }: { reasons: Pick<Reasons, 'typical'> }): ReactNode {
  return (
    typical.length > 0 && (
      <Card title="Typical posts" hint="Differently worded, and holding the most of what rose">
        <PostList posts={typical} />
      </Card>
    )
  );
}
