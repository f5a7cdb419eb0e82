import type { Summary } from '#contracts/figures';
import { postKey } from '#contracts/identity';
import type { ScoredPost } from '#contracts/post';
import { scaleLinear } from 'd3-scale';
import { useState, type ReactNode } from 'react';
import { unescaped } from '../posts/pieces.js';
import { CategoryLabel } from '../ui/categories.js';
import { countOf, formatSigned } from '../ui/format.js';
import { Card } from '../ui/panels.js';
import { useWidth } from '../ui/use-width.js';
import { categoryOf } from '../posts/feed-store.js';

const HEIGHT = 280;
const MARGIN = { left: 54, right: 8, top: 8, bottom: 38 };
const REACHES = [0.6, 0.8, 1];
const MOST_DOTS = 500;

type Placed = ScoredPost & { vad: NonNullable<ScoredPost['vad']> };

interface Props {
  posts: ScoredPost[];
  mean: Summary['vad'];
  opened?: string;
  onOpen: (key: string) => void;
  onPoint: (pointing: boolean) => void;
}

export function Plane({ posts, mean, opened, onOpen, onPoint }: Props): ReactNode {
  const [ref, width] = useWidth();
  const [pointed, setPointed] = useState<string>();
  const placed = posts.filter((post): post is Placed => post.vad !== null).slice(0, MOST_DOTS);
  const hovered = placed.find((post) => postKey(post) === pointed);

  // Few sizes, so that the axes stand still as posts come and go.
  const farthest = Math.max(
    0,
    ...[mean, ...placed.map(({ vad }) => vad)].flatMap((vad) => (vad ? [vad.valence, vad.arousal].map(Math.abs) : [])),
  );
  const reach = REACHES.find((each) => farthest <= each) ?? 1;
  const [left, right, top, bottom] = [MARGIN.left, width - MARGIN.right, MARGIN.top, HEIGHT - MARGIN.bottom];
  const x = scaleLinear([-reach, reach], [left, right]);
  const y = scaleLinear([-reach, reach], [bottom, top]);

  return (
    <Card
      title="Valence and arousal"
      hint={`The newest ${countOf(placed.length, 'scored post')} of the list; ◇ is the mean of the whole range`}
    >
      <div
        className="chart plane"
        style={{ height: HEIGHT }}
        ref={ref}
        onPointerEnter={(event) => onPoint(event.pointerType === 'mouse')}
        onPointerLeave={() => onPoint(false)}
      >
        {width > 0 && (
          <svg width={width} height={HEIGHT} role="img" aria-label="The listed posts, placed by valence and arousal">
            <g className="axes" textAnchor="middle">
              {[-reach, -reach / 2, 0, reach / 2, reach].map((tick) => (
                <g key={tick} className={tick ? undefined : 'zero'}>
                  <line x1={x(tick)} x2={x(tick)} y1={top} y2={bottom} />
                  <line x1={left} x2={right} y1={y(tick)} y2={y(tick)} />
                  <text x={x(tick)} y={bottom + 16} textAnchor={tick === reach ? 'end' : undefined}>
                    {formatSigned(tick)}
                  </text>
                  <text x={left - 6} y={y(tick)} dy="0.32em" textAnchor="end">
                    {formatSigned(tick)}
                  </text>
                </g>
              ))}
              <text className="axis-title" x={x(0)} y={HEIGHT - 3}>
                Valence
              </text>
              <text className="axis-title" transform={`translate(9 ${y(0)}) rotate(-90)`}>
                Arousal
              </text>
              <text x={left + 8} y={top + 17} textAnchor="start">
                Agitated
              </text>
              <text x={right - 8} y={top + 17} textAnchor="end">
                Excited
              </text>
              <text x={left + 8} y={bottom - 9} textAnchor="start">
                Dejected
              </text>
              <text x={right - 8} y={bottom - 9} textAnchor="end">
                Content
              </text>
            </g>
            {placed.map((post) => {
              const key = postKey(post);
              return (
                <circle
                  key={key}
                  className={`dot is-${post.emotion}${key === opened ? ' open' : ''}`}
                  cx={x(post.vad.valence)}
                  cy={y(post.vad.arousal)}
                  r={key === opened || key === pointed ? 7 : 4.5}
                  onPointerEnter={() => setPointed(key)}
                  onPointerLeave={() => setPointed(undefined)}
                  onClick={() => onOpen(key)}
                />
              );
            })}
            {mean && <path className="mean" d={`M${x(mean.valence)} ${y(mean.arousal) - 8}l8 8-8 8-8-8z`} />}
          </svg>
        )}
        {hovered && (
          <div className="tooltip" style={hovered.vad.valence < 0 ? { right: 0 } : { left }}>
            <CategoryLabel category={categoryOf(hovered)} />
            <p className="excerpt" dir="auto">
              {unescaped(hovered.title ?? hovered.text)}
            </p>
          </div>
        )}
      </div>
    </Card>
  );
}
