import { MEASURES, THRESHOLD_MINUTES } from '#contracts/alert-terms';
import type { Measure, Threshold } from '#contracts/incidents';
import { useState, type ReactNode } from 'react';
import { attempt } from '../api/changes.js';
import { useSaved } from '../api/saved.js';
import { DialogButton, DialogForm } from '../ui/dialog.js';
import { capitalised, countOf, formatDuration, formatPercent } from '../ui/format.js';
import { Card } from '../ui/panels.js';
import { MINUTE_MS } from '../view/range.js';

interface Props {
  thresholds: Threshold[];
  onChange: (thresholds: Threshold[]) => Promise<void>;
}

const nameOf = (measure: Measure): string => (measure === 'posts' ? 'Volume' : capitalised(measure));

function inWords({ measure, posts, minutes, share }: Threshold): string {
  const ofAll = share ? `, and ${formatPercent(share)} of all` : '';
  return `${nameOf(measure)}: at least ${countOf(posts, 'post')} in ${formatDuration(minutes * MINUTE_MS)}${ofAll}`;
}

function ThresholdForm({ thresholds, onChange }: Props): ReactNode {
  const [measure, setMeasure] = useState<Measure>('posts');
  function add({ posts, minutes, percent }: Record<string, string>): Promise<void> {
    const share = percent ? Number(percent) / 100 : undefined;
    return onChange([...thresholds, { measure, posts: Number(posts), minutes: Number(minutes), share } as Threshold]);
  }
  return (
    <DialogForm action="Add" onSubmit={add}>
      <label className="field">
        What to count
        <select value={measure} onChange={({ target }) => setMeasure(target.value as Measure)}>
          {MEASURES.map((option) => (
            <option key={option} value={option}>
              {nameOf(option)}
            </option>
          ))}
        </select>
      </label>
      <label className="field">
        At least this many posts
        <input name="posts" type="number" min={1} required />
      </label>
      <label className="field">
        Within
        <select name="minutes" defaultValue={60}>
          {THRESHOLD_MINUTES.map((minutes) => (
            <option key={minutes} value={minutes}>
              {formatDuration(minutes * MINUTE_MS)}
            </option>
          ))}
        </select>
      </label>
      {measure !== 'posts' && (
        <label className="field">
          And at least this percentage of all (optional)
          <input name="percent" type="number" min={1} max={100} />
        </label>
      )}
    </DialogForm>
  );
}

export function Thresholds({ thresholds, onChange }: Props): ReactNode {
  const { canWrite } = useSaved();
  const add = canWrite && (
    <DialogButton label="Add threshold" heading="Add a fixed threshold">
      <ThresholdForm thresholds={thresholds} onChange={onChange} />
    </DialogButton>
  );
  return (
    <Card title="Fixed thresholds" hint="Optional. They hold from the first post, at any sensitivity" actions={add}>
      <ul className="items">
        {thresholds.map((threshold, index) => (
          <li key={index}>
            <p>{inWords(threshold)}</p>
            {canWrite && (
              <button className="button small" onClick={() => attempt(onChange(thresholds.toSpliced(index, 1)))}>
                Remove
              </button>
            )}
          </li>
        ))}
      </ul>
    </Card>
  );
}
