import type { Step } from '#contracts/figures';
import type { Outage } from '#contracts/sources';
import type { ReactNode } from 'react';
import type { Shown } from '../scope/scope.js';
import { CategoryLabel } from '../ui/categories.js';
import { Segmented } from '../ui/segmented.js';
import { navigate } from '../view/navigation.js';
import { lengthOf, STEP_SIZES } from '../view/range.js';
import { keysOf, MEASURES, showing, type View } from '../view/view.js';
import { FEW_POSTS, isEmotion, isFew, type Point } from './figures.js';
import { linesOf, type Options } from './layout.js';

const MOST_STEPS = 400;

interface ControlsProps {
  shown: Shown;
  step: Step;
  measure: View['measure'];
}

export function ChartControls({ shown: { span, range }, step, measure }: ControlsProps): ReactNode {
  const fitting = keysOf(STEP_SIZES).filter((each) => {
    const steps = lengthOf(span) / STEP_SIZES[each].ms;
    return each === step || (steps >= 2 && steps <= MOST_STEPS);
  });
  return (
    <>
      <select
        aria-label="Step"
        value={step}
        onChange={({ target }) => navigate({ ...showing(range), step: target.value as Step })}
      >
        {fitting.map((each) => (
          <option key={each} value={each}>
            By {STEP_SIZES[each].label}
          </option>
        ))}
      </select>
      <Segmented label="Measure" options={MEASURES} value={measure} onChange={(next) => navigate({ measure: next })} />
    </>
  );
}

interface KeyProps {
  points: Point[];
  outages: Outage[];
  options: Options;
  instructions: string;
}

/** Explains the marks that are on the chart now. */
export function ChartKey({ points, outages, options, instructions }: KeyProps): ReactNode {
  const { measure, category } = options;
  const marks = [
    ['interval', '95% interval', measure === 'share' && category && isEmotion(category)],
    [
      linesOf(options).length ? 'loose' : 'few',
      `Under ${FEW_POSTS} posts`,
      measure !== 'count' && points.some((point) => point.scored && isFew(point)),
    ],
    ['no-posts', 'No posts', points.some(({ posts }) => !posts)],
    ['unscored', 'Not scored', points.some(({ posts, scored }) => posts > scored)],
    ['outage', 'Source down', outages.length > 0],
  ] as const;
  return (
    <footer className="chart-key hint">
      {measure === 'vad' && linesOf(options).map((line) => <CategoryLabel key={line} category={line} />)}
      {marks.map(
        ([mark, label, shown]) =>
          shown && (
            <span key={mark} className="category">
              <i className={`swatch mark-${mark}`} />
              {label}
            </span>
          ),
      )}
      <span className="instructions no-print">{instructions}</span>
    </footer>
  );
}
