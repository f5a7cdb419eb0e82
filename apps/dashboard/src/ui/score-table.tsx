import { VAD_DIMENSIONS } from '#contracts/emotions';
import type { Score } from '#contracts/score';
import type { ReactNode } from 'react';
import { CategoryLabel, EMOTION_ORDER, Meter } from './categories.js';
import { capitalised, formatScore, formatSigned } from './format.js';
import { Facts } from './panels.js';

export function ScoreTable({
  score: { status, emotions, intensity, vad, truncated, model },
}: {
  score: Score;
}): ReactNode {
  if (!emotions || !intensity || !vad) {
    return (
      <p className="hint">
        Not scored by {model}: {status === 'empty' ? 'there is no text.' : 'it reads only English.'}
      </p>
    );
  }
  return (
    <div className="stack">
      <table className="scores">
        <thead>
          <tr>
            <th>Emotion</th>
            <th colSpan={2}>Score (present from 0.5)</th>
            <th className="number">Intensity</th>
          </tr>
        </thead>
        <tbody>
          {EMOTION_ORDER.map((emotion) => (
            <tr key={emotion}>
              <th scope="row">
                <CategoryLabel category={emotion} />
              </th>
              <td className="wide">
                <Meter category={emotion} value={emotions[emotion]} />
              </td>
              <td className="number">{formatScore(emotions[emotion])}</td>
              <td className="number">{emotion === 'neutral' ? '–' : formatScore(intensity[emotion])}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <Facts facts={Object.fromEntries(VAD_DIMENSIONS.map((name) => [capitalised(name), formatSigned(vad[name])]))} />
      <p className="hint">
        {truncated && 'Only the start of this long text was scored. '}Model {model}
      </p>
    </div>
  );
}
