import { postKey } from '#contracts/identity';
import type { ScoredPost } from '#contracts/post';
import { memo, type ComponentProps, type ReactNode } from 'react';
import { CategoryLabel } from '../../ui/categories.js';
import { formatMoment, formatScore, formatSigned } from '../../ui/format.js';
import { Icon } from '../../ui/icon.js';
import { ScoreTable } from '../../ui/score-table.js';
import { categoryOf } from './feed-store.js';
import { isWebAddress, splitAtAddresses } from './links.js';

function OutsideLink(attributes: ComponentProps<'a'>): ReactNode {
  return <a {...attributes} target="_blank" rel="noopener noreferrer nofollow" />;
}

function Text({ text }: { text: string }): ReactNode {
  return splitAtAddresses(text).map((piece, index) =>
    index % 2 && isWebAddress(piece) ? (
      <OutsideLink key={index} href={piece}>
        {piece}
      </OutsideLink>
    ) : (
      piece
    ),
  );
}

function Details({ post }: { post: ScoredPost }): ReactNode {
  const { id, lang, followers, fields = {} } = post;
  const properties = [...Object.entries({ id, language: lang, followers }), ...Object.entries(fields)];
  return (
    <div className="post-details stack">
      <ScoreTable score={post} />
      <dl className="properties">
        {properties.map(
          ([name, value], index) =>
            value !== undefined && (
              <div key={index}>
                <dt>{name}</dt>
                <dd>{value}</dd>
              </div>
            ),
        )}
      </dl>
    </div>
  );
}

interface Props {
  post: ScoredPost;
  open: boolean;
  onOpen: (key: string | undefined) => void;
}

export const PostItem = memo(function PostItem({ post, open, onOpen }: Props): ReactNode {
  const { author, source, kind, createdAt, editedAt, title, text, url, emotion, intensity, vad } = post;
  return (
    <article className={open ? 'post open' : 'post'}>
      <header>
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
      {title && <h3 dir="auto">{title}</h3>}
      <p dir="auto">
        <Text text={text} />
      </p>
      <button className="post-score" aria-expanded={open} onClick={() => onOpen(open ? undefined : postKey(post))}>
        <CategoryLabel category={categoryOf(post)} />
        {intensity && emotion && emotion !== 'neutral' && <span>intensity {formatScore(intensity[emotion])}</span>}
        <span>{vad ? `valence ${formatSigned(vad.valence)}` : 'not scored'}</span>
        <span className="more">{open ? 'Less' : 'Details'}</span>
      </button>
      {open && <Details post={post} />}
    </article>
  );
});
