import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { byHead } from '#affect/model/heads';
import type { Head, Weight } from '#affect/model/manifest';
import { packagePath } from '#platform/package-path';
import { runPython } from '../../python.js';
import type { Answers } from '../../training/predict.js';
import type { Build } from '../build.js';
import { RECIPE } from '../recipe.js';
import { Stage } from '../stage.js';
import { askPython, fingerprint, jsonLines } from './ask-python.js';

/** Transformers tuned by the scripts of `teacher/`, which answer as one. They are tuned when first needed. */
export class Teacher {
  readonly heads: Head[];
  private readonly files: Record<string, string>;
  private readonly folder: string;

  constructor(
    private readonly build: Build,
    private readonly options: typeof RECIPE.transformers.teacher,
  ) {
    const { seed, vadWeights, transformers } = RECIPE;
    const stage = new Stage(build.corpora, transformers.passes, build.mayTrainOn, seed);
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

  private async ask(script: string, texts: readonly string[]): Promise<Weight> {
    const bytes = await askPython(this.folder, { script, subject: this.folder, texts, prepare: () => this.tune() });
    const data = new Float32Array(new Uint8Array(bytes).buffer);
    return { shape: [texts.length, data.length / texts.length], data };
  }

  private async tune(): Promise<void> {
    for (const [name, content] of Object.entries(this.files)) await writeFile(join(this.folder, name), content);
    for (let member = 0; member < this.options.members; member++) {
      if (existsSync(join(this.folder, `member-${member}.pt`))) continue;
      this.build.say(`Tuning ${this.options.base} in ${this.folder}.`);
      await runPython(packagePath('teacher/tune.py'), [this.folder, member]);
    }
  }
}
