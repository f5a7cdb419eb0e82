import { identityOf, postKey } from '#contracts/identity';
import type { ShownPost } from '#contracts/queries';
import { memo, useState, type ReactNode } from 'react';
import { attempt } from '../api/changes.js';
import { mute, useSaved } from '../api/saved.js';
import { CategoryLabel } from '../ui/categories.js';
import { formatMoment, formatScore, formatSigned } from '../ui/format.js';
import { Icon } from '../ui/icon.js';
import { OutsideLink } from '../ui/outside-link.js';
import { Properties } from '../ui/panels.js';
import { ScoreTable } from '../ui/score-table.js';
import { useView } from '../view/navigation.js';
import { PostWords } from '../words/post-words.js';
import { categoryOf } from './feed-store.js';
import { isWebAddress, piecesOf } from './pieces.js';
import { RelabelButtons } from './relabel.js';

function Text({ text, highlights }: { text: string; highlights?: [number, number][] }): ReactNode {
  return piecesOf(text, highlights).map(({ text: piece, href, marked }, index) => {
    const content = marked ? <mark key={index}>{piece}</mark> : piece;
    return href ? (
      <OutsideLink key={index} href={href}>
        {content}
      </OutsideLink>
    ) : (
      content
    );
  });
}

function Details({ post }: { post: ShownPost }): ReactNode {
  const { id, lang, author, followers, emotion, fields = {} } = post;
  const { canWrite } = useSaved();
  const { monitor } = useView();
  const properties = [...Object.entries({ id, language: lang, followers }), ...Object.entries(fields)];
  return (
    <div className="post-details stack">
      {canWrite && emotion && (
        <RelabelButtons label="Relabel as" current={emotion} target={{ posts: [identityOf(postKey(post))] }} />
      )}
      <ScoreTable score={post} />
      {emotion && <PostWords post={post} />}
      <Properties properties={properties} />
      {canWrite && author && (
        <button className="button small" onClick={() => attempt(mute({ kind: 'author', value: author, monitor }))}>
          <Icon name="mute" /> Mute this author
        </button>
      )}
    </div>
  );
}

interface Props {
  post: ShownPost;
  open: boolean;
  onOpen: (key: string | undefined) => void;
  /** Given while posts are being chosen. */
  checked?: boolean;
  onCheck?: (key: string) => void;
}

export const PostItem = memo(function PostItem({ post, open, onOpen, checked, onCheck }: Props): ReactNode {
  const {
    author,
    source,
    kind,
    createdAt,
    editedAt,
    title,
    text,
    url,
    emotion,
    intensity,
    vad,
    highlights,
    correctedFrom,
  } = post;
  return (
    <article className={open ? 'post open' : 'post'}>
      <header>
        {checked !== undefined && emotion && (
          <input
            type="checkbox"
            aria-label="Choose this post"
            checked={checked}
            onChange={() => onCheck?.(postKey(post))}
          />
        )}
        {author && <bdi className="author">{author}</bdi>}
        <span className="origin">
          {[source, kind !== 'post' && kind, editedAt && 'edited'].filter(Boolean).join(' · ')}
        </span>
        <time dateTime={createdAt}>{formatMoment(createdAt)}</time>
        {url && isWebAddress(url) && (
          <OutsideLink href={url} aria-label="Open the original" title="Open the original">
            <Icon name="external" />
          </OutsideLink>
        )}
      </header>
      {title && (
        <h3 dir="auto">
          <Text text={title} highlights={highlights?.title} />
        </h3>
      )}
      <p dir="auto">
        <Text text={text} highlights={highlights?.text} />
      </p>
      <button className="post-score" aria-expanded={open} onClick={() => onOpen(open ? undefined : postKey(post))}>
        <CategoryLabel category={categoryOf(post)} />
        {correctedFrom ? (
          <em>corrected from {correctedFrom}</em>
        ) : (
          intensity && emotion && emotion !== 'neutral' && <span>intensity {formatScore(intensity[emotion])}</span>
        )}
        <span>{vad ? `valence ${formatSigned(vad.valence)}` : 'not scored'}</span>
        <span className="more no-print">{open ? 'Less' : 'Details'}</span>
      </button>
      {open && <Details post={post} />}
    </article>
  );
});

/** A few posts that stand still. */
export function PostList({ posts }: { posts: ShownPost[] }): ReactNode {
  const [opened, setOpened] = useState<string>();
  return (
    <div className="post-list">
      {posts.map((post) => (
        <PostItem key={postKey(post)} post={post} open={postKey(post) === opened} onOpen={setOpened} />
      ))}
    </div>
  );
}
