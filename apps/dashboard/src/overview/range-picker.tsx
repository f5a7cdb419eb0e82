import { useRef, useState, type ReactNode, type SubmitEvent } from 'react';
import { flushSync } from 'react-dom';
import { TIME_ZONE } from '../ui/format.js';
import { Icon } from '../ui/icon.js';
import { Failure } from '../ui/panels.js';
import { Segmented } from '../ui/segmented.js';
import { navigate } from '../view/navigation.js';
import { DAY_MS, MINUTE_MS, PRESETS, spanOf, zoomedOut, type Range, type Span } from '../view/range.js';
import { showing } from '../view/view.js';

function toLocalInput(iso: string): string {
  const date = new Date(iso);
  return new Date(date.getTime() - date.getTimezoneOffset() * MINUTE_MS).toISOString().slice(0, 16);
}

function CustomRangeForm({ span, onDone }: { span: Span; onDone: () => void }): ReactNode {
  const [error, setError] = useState<string>();

  function submit(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const [fromMs, toMs] = [Date.parse(form.get('from') as string), Date.parse(form.get('to') as string)];
    if (!(fromMs < toMs)) return setError('The end must come after the start.');
    navigate(showing(spanOf(fromMs, toMs)));
    onDone();
  }

  return (
    <form className="stack" onSubmit={submit}>
      <h2>Custom range</h2>
      {(['from', 'to'] as const).map((name) => (
        <label key={name} className="field">
          {name === 'from' ? 'Start' : 'End'}
          <input
            type="datetime-local"
            name={name}
            max="9999-12-31T23:59"
            defaultValue={toLocalInput(span[name])}
            required
          />
        </label>
      ))}
      <p className="hint">Times are in {TIME_ZONE}.</p>
      <Failure message={error} />
      <div className="row">
        <button className="button primary">Apply</button>
        <button className="button" type="button" onClick={onDone}>
          Cancel
        </button>
      </div>
    </form>
  );
}

export function RangePicker({ range, shown }: { range?: Range; shown?: Span }): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  // Fixed when the dialog opens, so that a moving range does not rewrite what is being typed.
  const [draft, setDraft] = useState<Span>();
  const custom = typeof range === 'object' ? range : undefined;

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
      <button
        className={custom ? 'button chosen' : 'button'}
        aria-haspopup="dialog"
        onClick={() => {
          flushSync(() => setDraft(custom ?? shown ?? spanOf(Date.now() - DAY_MS, Date.now())));
          dialog.current?.showModal();
        }}
      >
        <Icon name="calendar" /> Custom
      </button>
      <dialog ref={dialog} aria-label="Custom range" closedby="any" onClose={() => setDraft(undefined)}>
        {draft && <CustomRangeForm span={draft} onDone={() => dialog.current?.close()} />}
      </dialog>
    </div>
  );
}
