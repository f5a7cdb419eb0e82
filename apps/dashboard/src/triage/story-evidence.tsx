import type { StoryDetail } from '#contracts/triage';
import type { ReactNode } from 'react';
import { CategoryLabel, EMOTION_ORDER, Meter } from '../ui/categories.js';
import { countOf, formatCount, formatDuration, formatMoment, formatPercent, formatSpan } from '../ui/format.js';
import { OutsideLink } from '../ui/outside-link.js';
import { Card } from '../ui/panels.js';
import { lengthOf } from '../view/range.js';
import { describeEvent, describeFeature, describeSignal, SIGNAL_LABELS } from './wording.js';

interface Props {
  story: StoryDetail;
}

function NewsTone({ story: { lead, newsAccuracy } }: Props): ReactNode {
  if (!lead.news) return <p className="hint">It has no news score, so its posts’ emotions and spread rank it.</p>;
  const { reasons, basis } = lead.news;
  const lists = {
    Raised: reasons.filter(({ weight }) => weight > 0),
    Lowered: reasons.filter(({ weight }) => weight < 0),
  };
  return (
    <div className="hint news-tone">
      <p>
        News tone tells how far the emotions of {basis === 'article' ? 'headline and body' : 'the headline'} resemble
        those of non-factual news.{' '}
        {Object.entries(lists).map(
          ([verb, list]) => list.length > 0 && `${verb} by ${list.map(describeFeature).join(', ')}. `,
        )}
      </p>
      <p>
        <strong>It is a weak hint, and says nothing of the facts.</strong>{' '}
        {newsAccuracy !== null &&
          `On news like its training data it was right ${formatPercent(newsAccuracy)} of the time, where a coin gets 50%; expect less on other news. `}
        Real disasters are frightening, and a lie can be calm.
      </p>
    </div>
  );
}

export function RankReasons({ story }: Props): ReactNode {
  return (
    <Card title="Why it ranks here" hint={`Priority ${Math.round(story.priority)} of 100`}>
      <div className="stack">
        <table className="scores rank-reasons">
          <tbody>
            {story.reasons.map(({ signal, points, of }) => (
              <tr key={signal}>
                <th scope="row">
                  <strong>{SIGNAL_LABELS[signal]}</strong>
                  <p className="hint">{describeSignal(signal, story, story.periodMs)}</p>
                </th>
                <td className="bar">
                  <Meter value={points / of} />
                </td>
                <td className="number">
                  {Math.round(points)} <small>of {Math.round(of)}</small>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
        <NewsTone story={story} />
      </div>
    </Card>
  );
}

export function Spread({ story: { spread, asOf } }: Props): ReactNode {
  const most = Math.max(...spread.map(({ posts }) => posts));
  const summary = `Posts in steps of ${formatDuration(lengthOf(spread[0]!))}; at most ${formatCount(most)}`;
  return (
    <Card title="Spread" hint={summary}>
      <div className="spread" role="img" aria-label={summary}>
        {spread.map((step) => (
          <span key={step.from} title={`${formatSpan(step)}: ${countOf(step.posts, 'post')}`}>
            {step.posts > 0 && <i style={{ height: `${(100 * step.posts) / most}%` }} />}
          </span>
        ))}
      </div>
      <p className="hint spread-ends">
        <span>{formatMoment(spread[0]!.from)}</span>
        <span>{formatMoment(asOf)}</span>
      </p>
    </Card>
  );
}

export function SharersEmotions({ story: { emotions, posts } }: Props): ReactNode {
  const scored = EMOTION_ORDER.reduce((sum, emotion) => sum + emotions[emotion], 0);
  const unscored = posts > scored ? `; ${formatCount(posts - scored)} not scored` : '';
  return (
    <Card title="How its sharers feel" hint={`Posts by leading emotion${unscored}`}>
      <table className="scores">
        <tbody>
          {EMOTION_ORDER.filter((emotion) => emotions[emotion] > 0).map((emotion) => (
            <tr key={emotion}>
              <th scope="row">
                <CategoryLabel category={emotion} />
              </th>
              <td className="wide">
                <Meter category={emotion} value={emotions[emotion] / scored} />
              </td>
              <td className="number">{formatCount(emotions[emotion])}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </Card>
  );
}

export function History({ story: { history } }: Props): ReactNode {
  return (
    <Card title="Who did what" hint="A verdict is about the story’s claim. Its replies may well dispute that claim.">
      <ul className="items story-history">
        {history.toReversed().map((event, index) => (
          <li key={index}>
            <div>
              <bdi>
                <strong>{event.by}</strong>
              </bdi>{' '}
              {describeEvent(event)}
              {'note' in event && <p dir="auto">{event.note}</p>}
              {'link' in event && (
                <OutsideLink className="clipped" href={event.link}>
                  {event.link}
                </OutsideLink>
              )}
            </div>
            <time className="hint" dateTime={event.at}>
              {formatMoment(event.at)}
            </time>
          </li>
        ))}
      </ul>
    </Card>
  );
}
