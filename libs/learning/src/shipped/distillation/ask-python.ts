import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { packagePath } from '#platform/package-path';
import { runPython } from '../../python.js';

export const jsonLines = (rows: readonly object[]): string => rows.map((row) => `${JSON.stringify(row)}\n`).join('');
export const fingerprint = (content: string): string => hash('sha256', content).slice(0, 12);

export interface Question {
  /** In `teacher/`. It is called with `subject`, the file of texts and the file for its answer. */
  script: string;
  subject: string;
  texts: readonly string[];
  /** Runs first, if the script has to. */
  prepare?: () => Promise<void>;
}

/** The scripts are slow, so each answer is kept in `folder` under a hash of its texts. */
export async function askPython(folder: string, { script, subject, texts, prepare }: Question): Promise<Buffer> {
  const lines = jsonLines(texts.map((text) => ({ text })));
  const stem = join(folder, `${script}-${fingerprint(lines)}`);
  if (!existsSync(`${stem}.answer`)) {
    await mkdir(folder, { recursive: true });
    await writeFile(`${stem}.jsonl`, lines);
    await prepare?.();
    await runPython(packagePath('teacher', `${script}.py`), [subject, `${stem}.jsonl`, `${stem}.answer`]);
  }
  return readFile(`${stem}.answer`);
}
