import type { ReactNode } from 'react';
import { keysOf } from '../view/view.js';

interface Props<Value extends string> {
  label: string;
  options: Record<Value, { label: string; title?: string }>;
  value: Value | undefined;
  onChange: (value: Value) => void;
}

export function Segmented<Value extends string>({ label, options, value, onChange }: Props<Value>): ReactNode {
  return (
    <div className="segmented" role="group" aria-label={label}>
      {keysOf(options).map((option) => (
        <button
          key={option}
          title={options[option].title}
          aria-pressed={option === value}
          onClick={() => onChange(option)}
        >
          {options[option].label}
        </button>
      ))}
    </div>
  );
}
