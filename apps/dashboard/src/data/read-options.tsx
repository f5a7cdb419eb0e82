import type { DateOrder, ImportPreview, ReadOptions } from '#contracts/intake';
import type { ReactNode } from 'react';
import { keysOf } from '../view/view.js';

const PART_LABELS = { text: 'Text', time: 'Time', author: 'Author', id: 'Id' };
const DATE_ORDERS: Record<DateOrder, string> = {
  dmy: 'Day, month, year',
  mdy: 'Month, day, year',
  ymd: 'Year, month, day',
};
const TIME_ZONES = [...new Set(['UTC', ...Intl.supportedValuesOf('timeZone')])];

interface Props {
  preview: ImportPreview;
  options: ReadOptions;
  onChange: (options: ReadOptions) => void;
}

/** Shows what the server found in the file, and lets each choice be overruled. */
export function ReadOptionFields({
  preview: { columns, found, timezone, encoding, problem, format },
  options,
  onChange,
}: Props): ReactNode {
  const set = (name: keyof ReadOptions, value: string): void => {
    if ((value || undefined) !== options[name]) onChange({ ...options, [name]: value || undefined });
  };
  const matters = (name: keyof ReadOptions): boolean => problem?.option === name || name in options;

  function choice(
    name: keyof ReadOptions,
    label: string,
    choices: [value: string, label: string][],
    automatic?: string | null,
  ): ReactNode {
    const unsettled = problem?.option === name;
    return (
      <label className="field" key={name}>
        {label}
        <select
          name={name}
          aria-invalid={unsettled}
          value={options[name] ?? automatic ?? ''}
          onChange={({ target }) => set(name, target.value)}
        >
          {(!automatic || name in options) && (
            <option value="">{unsettled ? 'Choose…' : name in options ? 'Automatic' : 'None found'}</option>
          )}
          {choices.map(([value, text]) => (
            <option key={value} value={value}>
              {text}
            </option>
          ))}
        </select>
      </label>
    );
  }

  function entry(name: keyof ReadOptions, label: string, placeholder: string): ReactNode {
    return (
      <label className="field">
        {label}
        <input
          name={name}
          aria-invalid={problem?.option === name}
          placeholder={placeholder}
          onBlur={({ target }) => set(name, target.value.trim())}
          onKeyDown={(event) => event.key === 'Enter' && set(name, event.currentTarget.value.trim())}
        />
      </label>
    );
  }

  const plain = (values: (string | undefined)[]): [string, string][] =>
    [...new Set(values)].flatMap((value) => (value ? [[value, value]] : []));
  const hasColumns = columns.length > 0 && (problem !== null || Object.keys(found).length > 0);
  return (
    <div className="read-options">
      {hasColumns &&
        keysOf(PART_LABELS).map((part) =>
          choice(part, `${PART_LABELS[part]} column`, plain([...columns, found[part]]), found[part]),
        )}
      {(timezone || matters('timezone')) && choice('timezone', 'Zone of its times', plain(TIME_ZONES), timezone)}
      {matters('dateOrder') && choice('dateOrder', 'Order of its dates', Object.entries(DATE_ORDERS))}
      {(format === 'xlsx' || matters('sheet')) && entry('sheet', 'Sheet', 'Automatic')}
      {(encoding || matters('encoding')) &&
        entry('encoding', 'Encoding', encoding ? `Guessed: ${encoding}` : 'Automatic')}
      {entry('source', 'Source name', 'Optional')}
    </div>
  );
}
