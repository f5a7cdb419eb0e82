import type { Outage } from '#contracts/sources';
import type { ReactNode } from 'react';
import { CategoryLabel, EMOTION_ORDER } from '../../ui/categories.js';
import { countOf, formatCount, formatShare, formatSigned, formatSpan } from '../../ui/format.js';
import { UNSCORED_STATUSES, type Category } from '../../view/view.js';
import { countIn, isEmotion, isFew, shareIn, type Point } from '../figures.js';

interface Props {
  point: Point;
  outages: Outage[];
  highlighted?: Category;
  unfinished: boolean;
}

export function StepDetails({ point, outages, highlighted, unfinished }: Props): ReactNode {
  const present = [...EMOTION_ORDER.toReversed(), ...UNSCORED_STATUSES].filter((each) => countIn(point, each) > 0);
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
          {present.map((category) => (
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
      {point.scored > 0 && isFew(point) && <p className="hint">Too few posts for reliable shares.</p>}
      {overlapping.map(({ source, from, reason }) => (
        <p key={source + from} className="warning-text">
          {source} was down{reason && `: ${reason}`}
        </p>
      ))}
    </>
  );
}
