import type { CorrectionInput } from '#contracts/corrections';
import type { Emotion } from '#contracts/emotions';
import type { ReactNode } from 'react';
import { attempt } from '../api/changes.js';
import { relabel } from '../api/saved.js';
import { CategoryLabel, EMOTION_ORDER } from '../ui/categories.js';

interface Props {
  label: string;
  /** Undefined while nothing is chosen. */
  target: Omit<CorrectionInput, 'emotion'> | undefined;
  current?: Emotion | null;
  onDone?: () => void;
}

export function RelabelButtons({ label, target, current, onDone }: Props): ReactNode {
  return (
    <div className="relabel" role="group" aria-label={label}>
      <p className="hint">{label}</p>
      {EMOTION_ORDER.filter((emotion) => emotion !== current).map((emotion) => (
        <button
          key={emotion}
          className="button small"
          disabled={!target}
          onClick={() => attempt(relabel({ ...target, emotion }).then(onDone))}
        >
          <CategoryLabel category={emotion} />
        </button>
      ))}
    </div>
  );
}
