import type { ExportQuery } from '#contracts/analysis';
import type { ReactNode } from 'react';
import { download, type Query } from '../api/http.js';
import { DialogButton, DialogForm } from '../ui/dialog.js';
import { TIME_ZONE } from '../ui/format.js';
import { Icon } from '../ui/icon.js';
import { keysOf } from '../view/view.js';

const FORMATS: Record<ExportQuery['format'], string> = { csv: 'CSV', xlsx: 'Excel', jsonl: 'JSON Lines' };

export interface Exportable {
  view: ExportQuery['view'];
  label: string;
  query: Query;
}

function Choices({
  legend,
  name,
  choices,
}: {
  legend: string;
  name: string;
  choices: [value: string, label: string][];
}): ReactNode {
  return (
    <fieldset>
      <legend>{legend}</legend>
      {choices.map(([value, label], index) => (
        <label key={value}>
          <input type="radio" name={name} value={value} defaultChecked={index === 0} /> {label}
        </label>
      ))}
    </fieldset>
  );
}

export function ExportButton({ exports }: { exports: Exportable[] }): ReactNode {
  function save({ view, format }: Record<string, string>): Promise<void> {
    const { query } = exports.find((each) => each.view === view)!;
    return download('/export', { ...query, view, format, timeZone: TIME_ZONE }, `moodwire-${view}.${format}`);
  }

  return (
    <DialogButton
      heading="Export"
      disabled={!exports.length}
      label={
        <>
          <Icon name="download" /> Export
        </>
      }
    >
      <DialogForm action="Download" onSubmit={save}>
        <Choices legend="What" name="view" choices={exports.map(({ view, label }) => [view, label])} />
        <Choices legend="As" name="format" choices={keysOf(FORMATS).map((format) => [format, FORMATS[format]])} />
      </DialogForm>
    </DialogButton>
  );
}
