import type { ReactNode } from 'react';
import { DialogButton, DialogForm } from '../ui/dialog.js';
import { TIME_ZONE } from '../ui/format.js';
import { Icon } from '../ui/icon.js';
import { Segmented } from '../ui/segmented.js';
import { TimeField } from '../ui/time-field.js';
import { navigate } from '../view/navigation.js';
import { DAY_MS, PRESETS, spanOf, zoomedOut, type Range, type Span } from '../view/range.js';
import { showing } from '../view/view.js';

function applyCustom({ from = '', to = '' }: Record<string, string>): void {
  if (!(Date.parse(from) < Date.parse(to))) throw new Error('The end must come after the start.');
  navigate(showing(spanOf(Date.parse(from), Date.parse(to))));
}

export function RangePicker({ range, shown }: { range?: Range; shown?: Span }): ReactNode {
  const custom = typeof range === 'object' ? range : undefined;
  const { from, to } = custom ?? shown ?? spanOf(Date.now() - DAY_MS, Date.now());
  return (
    <div className="row range-picker">
      {custom && (
        <button className="button" onClick={() => navigate(showing(zoomedOut(custom)))}>
          <Icon name="zoomOut" /> Zoom out
        </button>
      )}
      <Segmented
        label="Range"
        options={PRESETS}
        value={typeof range === 'string' ? range : undefined}
        onChange={(preset) => navigate(showing(preset))}
      />
      <DialogButton
        className={custom ? 'button chosen' : 'button'}
        heading="Custom range"
        label={
          <>
            <Icon name="calendar" /> Custom
          </>
        }
      >
        <DialogForm action="Apply" onSubmit={applyCustom}>
          <TimeField label="Start" name="from" initial={from} />
          <TimeField label="End" name="to" initial={to} />
          <p className="hint">Times are in {TIME_ZONE}.</p>
        </DialogForm>
      </DialogButton>
    </div>
  );
}
