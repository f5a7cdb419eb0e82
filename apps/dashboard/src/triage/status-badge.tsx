import type { Standing, Verdict } from '#contracts/triage';
import type { ReactNode } from 'react';
import { VERDICT_LABELS } from './wording.js';

const TONES: Record<Verdict, string> = {
  false: 'danger',
  misleading: 'warning',
  true: 'good',
  unproven: 'idle',
  'no-claim': 'idle',
};

/** Only a person's verdict has a colour or a word of truth, and it always carries their name. */
export function StatusBadge({ story: { decision, assignee } }: { story: Standing }): ReactNode {
  const [tone, text] = decision?.verdict
    ? [TONES[decision.verdict], `${VERDICT_LABELS[decision.verdict]}, by ${decision.by}`]
    : assignee
      ? ['info', `With ${assignee}`]
      : ['idle', 'Not checked'];
  return (
    <span className={`badge ${tone}`}>
      <bdi className="clipped">{text}</bdi>
    </span>
  );
}
