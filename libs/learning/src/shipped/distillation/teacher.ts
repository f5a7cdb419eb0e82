import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { byHead } from '#affect/model/heads';
import type { Head, Weight } from '#affect/model/manifest';
import { packagePath } from '#platform/package-path';
import { runPython } from '../../python.js';
import type { Answers } from '../../training/predict.js';
import { readSoftLabels } from '../../user-files/soft-labels.js';
import type { Build } from '../build.js';
import { RECIPE } from '../recipe.js';
import { Stage } from '../stage.js';

const jsonLines = (rows: readonly object[]): string => rows.map((row) => `${JSON.stringify(row)}\n`).join('');
const fingerprint = (content: string): string => createHash('sha256').update(content).digest('hex').slice(0, 12);
const script = (name: string): string => packagePath('teacher', name);

/** The transformer of `teacher/`. All that it does is slow, so each result is kept under a hash of what it came from. */
export class Teacher {
  private constructor(
    private readonly folder: string,
    readonly heads: Head[],
    private readonly say: Build['say'],
  ) {}

  /** Tunes it, unless the work folder holds one that had the same lessons. */
  static async open({ corpora, work, mayTrainOn, say }: Build): Promise<Teacher> {
    const { passes, ...options } = RECIPE.teacher;
    const { seed, tuning } = RECIPE;
    const stage = new Stage(corpora, passes, mayTrainOn, seed);
    const plan = JSON.stringify({ seed, heads: stage.heads, vadWeights: tuning.vadWeights, ...options });
    const lessons = jsonLines(stage.rowsFor(0, 1));
    const folder = join(work, `teacher-${fingerprint(plan + lessons)}`);
    if (!existsSync(join(folder, 'teacher.pt'))) {
      say(`Tuning ${options.base} in ${folder}.`);
      await mkdir(folder, { recursive: true });
      await writeFile(join(folder, 'plan.json'), plan);
      await writeFile(join(folder, 'lessons.jsonl'), lessons);
      await runPython(script('tune.py'), [folder]);
    }
    return new Teacher(folder, stage.heads, say);
  }

  async label(texts: readonly string[]): Promise<Answers[]> {
    const labels = await this.ask('label.py', texts, 'labels.jsonl');
    const { rows } = await readSoftLabels(labels, this.heads, { text: 'text', warn: this.say });
    return rows.map(({ targets }) => byHead(this.heads, targets));
  }

  /** `[words, features]` */
  async describe(words: readonly string[]): Promise<Weight> {
    const bytes = await readFile(await this.ask('describe.py', words, 'features.f32'));
    const data = new Float32Array(Uint8Array.from(bytes).buffer);
    return { shape: [words.length, data.length / words.length], data };
  }

  private async ask(name: string, texts: readonly string[], ending: string): Promise<string> {
    const question = jsonLines(texts.map((text) => ({ text })));
    const path = (end: string): string => join(this.folder, `${fingerprint(question)}.${end}`);
    if (!existsSync(path(ending))) {
      await writeFile(path('texts.jsonl'), question);
      await runPython(script(name), [this.folder, path('texts.jsonl'), path(ending)]);
    }
    return path(ending);
  }
}
