import type { Outage } from '#contracts/sources';
import type { ReactNode } from 'react';
import { CategoryLabel, EMOTION_ORDER } from '../ui/categories.js';
import { countOf, formatCount, formatScore, formatShare, formatSigned, formatSpan } from '../ui/format.js';
import { UNSCORED_STATUSES, type Category } from '../view/view.js';
import { countIn, describeInterval, emotionOf, isEmotion, isFew, shareIn, type Point } from './figures.js';
import { meanIn, type Line } from './layout.js';
import type { ChartMark } from './overlays.js';

interface Props {
  point: Point;
  outages: Outage[];
  highlighted?: Category;
  unfinished: boolean;
  /** The means that the chart draws; without any, the counts are listed. */
  lines: Line[];
  marks: ChartMark[];
}

export function StepDetails({ point, outages, highlighted, unfinished, lines, marks }: Props): ReactNode {
  const present = [...EMOTION_ORDER.toReversed(), ...UNSCORED_STATUSES].filter((each) => countIn(point, each) > 0);
  const emotion = emotionOf(highlighted);
  const overlapping = outages.filter(({ from, to }) => from < point.to && (!to || to > point.from));
  return (
    <>
      <strong>{formatSpan(point)}</strong>
      <p className="hint">
        {point.posts ? countOf(point.posts, 'post') : 'No posts'}
        {unfinished && ' so far'}
        {point.vad && ` · valence ${formatSigned(point.vad.valence)}`}
      </p>
      <table>
        <tbody>
          {point.scored > 0 &&
            lines.map((line) => (
              <tr key={line}>
                <td className="wide">
                  <CategoryLabel category={line} />
                </td>
                <td className="number">{(line in point.vad! ? formatSigned : formatScore)(meanIn(point, line)!)}</td>
              </tr>
            ))}
          {!lines.length &&
            present.map((category) => (
              <tr key={category} className={category === highlighted ? 'highlighted' : undefined}>
                <td className="wide">
                  <CategoryLabel category={category} />
                </td>
                <td className="number">{formatCount(countIn(point, category))}</td>
                <td className="number">
                  {isEmotion(category) && !isFew(point) && formatShare(shareIn(point, category))}
                </td>
              </tr>
            ))}
        </tbody>
      </table>
      {point.scored > 0 && isFew(point) && <p className="hint">Too few posts for reliable figures.</p>}
      {emotion && !isFew(point) && !lines.length && <p className="hint">{describeInterval(point, emotion)}</p>}
      {marks
        .filter(({ time }) => point.from <= time && time < point.to)
        .map(({ label, text }) => (
          <p key={label} className="excerpt">
            <span className="note-label">{label}</span> {text}
          </p>
        ))}
      {overlapping.map(({ source, from, reason }) => (
        <p key={source + from} className="warning-text">
          {source} was down{reason && `: ${reason}`}
        </p>
      ))}
    </>
  );
}
