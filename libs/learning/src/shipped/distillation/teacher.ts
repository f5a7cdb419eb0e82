import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { byHead } from '#affect/model/heads';
import type { Head, Weight } from '#affect/model/manifest';
import { packagePath } from '#platform/package-path';
import { runPython } from '../../python.js';
import type { Answers } from '../../training/predict.js';
import type { Build } from '../build.js';
import { RECIPE } from '../recipe.js';
import { Stage } from '../stage.js';

const jsonLines = (rows: readonly object[]): string => rows.map((row) => `${JSON.stringify(row)}\n`).join('');
const fingerprint = (content: string): string => hash('sha256', content).slice(0, 12);

/** The transformer of `teacher/`, tuned when first needed, in a folder named after its lessons. */
export class Teacher {
  readonly heads: Head[];
  private readonly files: Record<string, string>;
  private readonly folder: string;

  constructor(private readonly build: Build) {
    const { seed, vadWeights } = RECIPE;
    const { passes, ...options } = RECIPE.teacher;
    const stage = new Stage(build.corpora, passes, build.mayTrainOn, seed);
    stage.reserveHead('ei-reg', 'semeval2018');
    this.heads = stage.heads;
    this.files = {
      'plan.json': JSON.stringify({ seed, heads: stage.heads, vadWeights, ...options }),
      'lessons.jsonl': jsonLines(stage.rowsFor(0, 1)),
    };
    this.folder = join(build.work, `teacher-${fingerprint(Object.values(this.files).join(''))}`);
  }

  async label(texts: readonly string[]): Promise<Answers[]> {
    const { shape, data } = await this.ask('label', texts);
    const width = shape[1]!;
    return texts.map((_, row) => byHead(this.heads, [...data.subarray(row * width, (row + 1) * width)]));
  }

  /** `[words, features]` */
  describe(words: readonly string[]): Promise<Weight> {
    return this.ask('describe', words);
  }

  /** The scripts are slow, so each answer is kept under a hash of its texts. */
  private async ask(script: string, texts: readonly string[]): Promise<Weight> {
    const lines = jsonLines(texts.map((text) => ({ text })));
    const stem = join(this.folder, `${script}-${fingerprint(lines)}`);
    if (!existsSync(`${stem}.answer`)) {
      await this.tune();
      await writeFile(`${stem}.jsonl`, lines);
      await runPython(packagePath('teacher', `${script}.py`), [this.folder, `${stem}.jsonl`, `${stem}.answer`]);
    }
    const data = new Float32Array(new Uint8Array(await readFile(`${stem}.answer`)).buffer);
    return { shape: [texts.length, data.length / texts.length], data };
  }

  private async tune(): Promise<void> {
    if (existsSync(join(this.folder, 'teacher.pt'))) return;
    this.build.say(`Tuning ${RECIPE.teacher.base} in ${this.folder}.`);
    await mkdir(this.folder, { recursive: true });
    for (const [name, content] of Object.entries(this.files)) await writeFile(join(this.folder, name), content);
    await runPython(packagePath('teacher/tune.py'), [this.folder]);
  }
}
