import { activate, headOffsets, outputSize, ownValues } from '#affect/model/heads';
import type { ModelDraft } from '#affect/model/manifest';
import { isOwnModel } from '#affect/own-model';
import { Tokeniser } from '#affect/text/tokeniser';
import { EMOTIONS } from '#contracts/emotions';
import { indexOfLargest } from '../metrics/statistics.js';
import { generatedTask } from '../shipped/generated-task.js';
import { predictLogits } from '../training/predict.js';
import { Random } from '../training/random.js';
import type { Example } from '../training/trainer.js';
import { classKey } from '../user-files/labelled-file.js';
import type { Problem, SplitDataset } from './dataset.js';
import { type FitOptions, trainOnSchedule } from './fit-network.js';

const SENTENCES = 600;
const JUMBLES = { count: 1000, shortest: 4, longest: 24, borrowed: 0.7 };

/** The model gives emotions, and every class is one of them, as in a file of corrections. */
export function canTuneEmotions({ manifest }: ModelDraft, { task, labels }: Problem): boolean {
  const emotions: readonly string[] = EMOTIONS;
  return !isOwnModel(manifest) && task === 'classify' && labels.every((label) => emotions.includes(classKey(label)));
}

/**
 * Texts that need no corpus: invented sentences of every mood, and jumbles of words. The jumbles borrow from the
 * user's texts, so that the model cannot satisfy the labels by moving everything on the same subject.
 */
function anchorSequences({ vocabulary }: ModelDraft, tokeniser: Tokeniser, own: number[], seed: number): number[][] {
  const random = new Random(seed);
  const sentences = random.shuffled(generatedTask(seed, []).rows).slice(0, SENTENCES);
  // The vocabulary is commonest first, and a power of its size follows Zipf's law.
  const anyToken = (): number => Math.floor(vocabulary.length ** (0.3 + 0.7 * random.next()));
  const token = (): number => (own.length > 0 && random.next() < JUMBLES.borrowed ? random.pick(own) : anyToken());
  const length = (): number => JUMBLES.shortest + random.below(JUMBLES.longest - JUMBLES.shortest);
  return [
    ...sentences.map(({ text }) => tokeniser.encode(text).ids),
    ...Array.from({ length: JUMBLES.count }, () => Array.from({ length: length() }, token)),
  ];
}

/**
 * Teaches an emotion model the leading emotion of some texts, and leaves it a model that `serve` runs. Whatever the
 * labels do not contradict is trained towards the model's present answer, so emotions that the file lacks survive.
 */
export async function tuneEmotions(
  model: ModelDraft,
  data: SplitDataset,
  options: Omit<FitOptions, 'start'>,
): Promise<ModelDraft> {
  const { recipe, ...run } = options;
  const { heads, network } = model.manifest;
  const tokeniser = new Tokeniser(model.vocabulary, network.maxTokens);
  const rows = data.train;
  const own = rows.map(({ text }) => tokeniser.encode(text).ids);
  const sequences = [...own, ...anchorSequences(model, tokeniser, own.flat(), run.seed)];
  const logits = predictLogits(run.backend, model, sequences);
  const offsets = headOffsets(heads);

  const examples = sequences.map((ids, row): Example => {
    const targets = heads.map((head, index) => {
      const served = activate(head, logits, row * outputSize(heads) + offsets[index]!);
      const present = ownValues(head, logits, row * outputSize(heads) + offsets[index]!);
      if (head.name !== 'emotions' || row >= rows.length) return [head.name, present];
      const wanted = head.labels.indexOf(classKey(data.labels[indexOfLargest(rows[row]!.targets)]!));
      return [
        head.name,
        present.map((value, label) =>
          label === wanted ? 1 : served[label]! >= Math.min(0.5, served[wanted]!) ? 0 : value,
        ),
      ];
    });
    // On a frozen encoder the other heads cannot drift, and without targets they stay exactly as they are.
    return {
      ids,
      targets: Object.fromEntries(targets.filter(([name]) => name === 'emotions' || recipe.tune === 'all')),
    };
  });
  return trainOnSchedule(model, examples, options);
}
