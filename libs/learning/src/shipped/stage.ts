import type { Head, ModelDraft } from '#affect/model/manifest';
import { Tokeniser } from '#affect/text/tokeniser';
import type { Example } from '../training/example.js';
import { Random } from '../training/random.js';
import type { TrainingFilter } from './held-out.js';
import { type Row, SERVED_HEADS, type Task } from './targets.js';
import { type TaskName, TASKS } from './tasks.js';

const REWRITTEN = ['generated', 'grievances'];

/** The tasks of one stage of the recipe, with every held-out text removed. */
export class Stage {
  private readonly tasks: { name: string; rows: Row[]; passes: number }[] = [];
  readonly heads: Head[] = [...SERVED_HEADS];

  constructor(corpora: string, passes: Partial<Record<TaskName, number>>, mayTrainOn: TrainingFilter, seed: number) {
    for (const [name, count] of Object.entries(passes)) {
      const { rows, heads = [] }: Task = TASKS[name as TaskName](corpora, seed, mayTrainOn);
      this.add(name, rows.filter(mayTrainOn), count, seed);
      this.heads.push(...heads.filter((head) => !this.heads.some((other) => other.name === head.name)));
    }
  }

  get rows(): Row[] {
    return this.tasks.flatMap(({ rows }) => rows);
  }

  rowsOf(task: TaskName): Row[] {
    return this.tasks.find(({ name }) => name === task)?.rows ?? [];
  }

  /** The texts as people wrote them. */
  get realTexts(): string[] {
    return this.tasks.flatMap(({ name, rows }) => (REWRITTEN.includes(name) ? [] : rows.map(({ text }) => text)));
  }

  get sizes(): Record<string, number> {
    return Object.fromEntries(this.tasks.map(({ name, rows }) => [name, rows.length]));
  }

  add(name: string, rows: Row[], passes: number, seed: number): void {
    this.tasks.push({ name, rows: new Random(seed).shuffled(rows), passes });
  }

  /** Takes a head's targets from the rows of all tasks but one. */
  reserveHead(head: string, keeper: TaskName): void {
    for (const task of this.tasks.filter(({ name }) => name !== keeper)) {
      task.rows = task.rows.map(({ targets: { [head]: _taken, ...targets }, ...row }) => ({ ...row, targets }));
    }
  }

  /** Deals each task's passes evenly over the epochs. */
  rowsFor(epoch: number, epochs: number): Row[] {
    return this.tasks.flatMap(({ rows, passes }) => {
      const count = Math.floor((rows.length * passes) / epochs);
      return Array.from({ length: count }, (_, index) => rows[(epoch * count + index) % rows.length]!);
    });
  }

  examples({ vocabulary, manifest }: ModelDraft, epochs: number): (epoch: number) => Example[] {
    const tokeniser = new Tokeniser(vocabulary, manifest.network.maxTokens);
    return (epoch) =>
      this.rowsFor(epoch, epochs)
        .map(({ text, ...labels }) => ({ ...labels, ids: tokeniser.encode(text).ids }))
        .filter(({ ids }) => ids.length > 0);
  }
}
