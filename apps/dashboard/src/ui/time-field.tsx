import { useState, type ReactNode } from 'react';
import { MINUTE_MS } from '../view/range.js';

function toLocalInput(iso: string): string {
  const date = new Date(iso);
  return new Date(date.getTime() - date.getTimezoneOffset() * MINUTE_MS).toISOString().slice(0, 16);
}

/** Its value is local time, as `Date.parse` reads it. A moving `initial` never rewrites what is being typed. */
export function TimeField({ label, name, initial }: { label: string; name: string; initial: string }): ReactNode {
  const [first] = useState(initial);
  return (
    <label className="field">
      {label}
      <input type="datetime-local" name={name} max="9999-12-31T23:59" defaultValue={toLocalInput(first)} required />
    </label>
  );
}
