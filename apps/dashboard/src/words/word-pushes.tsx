import type { Emotion } from '#contracts/emotions';
import type { Explanation, WordPush } from '#contracts/score';
import type { CSSProperties, ReactNode } from 'react';
import { unescaped } from '../posts/pieces.js';
import { labelOf } from '../ui/categories.js';
import { formatSigned } from '../ui/format.js';
import './words.css';

const MOST_LISTED = 6;
/** A bar is full at this push or at the text's strongest, so that weak words never look strong. */
const FULL_PUSH = 2;
/** Below this share of a full bar, a word is neither marked nor listed. */
const LEAST_SHARE = 0.08;

interface Notable extends WordPush {
  share: number;
}

function notableOf(words: WordPush[]): Notable[] {
  const full = Math.max(FULL_PUSH, ...words.map(({ push }) => Math.abs(push)));
  return words
    .map((word) => ({ ...word, share: Math.abs(word.push) / full }))
    .filter(({ share }) => share >= LEAST_SHARE)
    .sort((one, other) => other.share - one.share);
}

const lookOf = ({ push, share }: Notable): { className: string; style: CSSProperties } => ({
  className: push > 0 ? 'for' : 'against',
  style: { '--share': share } as CSSProperties,
});

function MarkedText({ text, words }: { text: string; words: Notable[] }): ReactNode {
  const marks = words
    .flatMap((word) => word.places.map(([start, end]) => ({ word, start, end })))
    .sort((one, other) => one.start - other.start);
  return (
    <p className="marked-text" dir="auto">
      {marks.flatMap(({ word, start, end }, at) => [
        unescaped(text.slice(marks[at - 1]?.end, start)),
        <span key={start} {...lookOf(word)} title={`Push ${formatSigned(word.push)}`}>
          {unescaped(text.slice(start, end))}
        </span>,
      ])}
      {unescaped(text.slice(marks.at(-1)?.end))}
    </p>
  );
}

/** The text with its telling words marked, and the same in figures, which need neither colour nor a pointer. */
export function WordPushes({ explanation: { target, text, words } }: { explanation: Explanation }): ReactNode {
  const notable = notableOf(words);
  const listed = notable.slice(0, MOST_LISTED).sort((one, other) => other.push - one.push);
  if (listed.length === 0) return <p className="hint">No single word makes much of a difference.</p>;
  const emotion = labelOf(target as Emotion);
  return (
    <div className={`word-pushes stack is-${target}`}>
      <MarkedText text={text} words={notable} />
      <table className="scores">
        <thead>
          <tr>
            <th>Word</th>
            <th colSpan={2}>Push on {emotion.toLowerCase()}</th>
            <th className="number">Valence</th>
          </tr>
        </thead>
        <tbody>
          {listed.map((word) => (
            <tr key={word.places[0]![0]}>
              <th scope="row">
                <bdi className="clipped">{unescaped(word.word)}</bdi>
              </th>
              <td className="wide">
                <span className="meter" aria-hidden>
                  <i {...lookOf(word)} />
                </span>
              </td>
              <td className="number">{formatSigned(word.push)}</td>
              <td className="number">{word.valence === null ? '–' : formatSigned(word.valence)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p className="hint">
        What each word adds, found by scoring the text without it.
        {notable.some(({ push }) => push < 0) && ' Dashed words point the other way.'}
      </p>
    </div>
  );
}
