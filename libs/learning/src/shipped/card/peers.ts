import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { BASIC_EMOTIONS } from '#contracts/emotions';
import { packagePath } from '#platform/package-path';
import { runPython } from '../../python.js';
import type { Answers } from '../../training/predict.js';
import { type Benchmarks, loadBenchmarks, type Reader, readerOf, textsOf } from '../benchmarks.js';
import type { Build } from '../build.js';
import { readerWithCuts } from '../calibration.js';
import { Teacher } from '../distillation/teacher.js';
import { RATED_COLUMNS } from '../targets.js';

/** Its head for EI-reg, which learnt from the ratings alone. */
function ratedAsServed(answers: Answers): Answers {
  return { ...answers, intensity: BASIC_EMOTIONS.map((_, at) => answers['ei-reg']![RATED_COLUMNS[at]!] ?? NaN) };
}

/** The teacher on the tests, with cuts chosen as the shipped model's are. */
export async function transformerReader(build: Build, tests: Benchmarks): Promise<Reader> {
  const teacher = new Teacher(build);
  const development = loadBenchmarks(build.corpora, 'dev');
  const splits = [textsOf(development), textsOf(tests)];
  const answers = [...(await teacher.label(splits[0]!)), ...(await teacher.label(splits[1]!))];
  return readerWithCuts(readerOf(splits.flat(), answers.map(ratedAsServed)), development);
}

/** VADER (Hutto & Gilbert 2014) gives a polarity only, which stands for valence. */
export async function vaderValence(work: string, texts: string[]): Promise<(text: string) => number> {
  const file = join(work, 'vader.json');
  await mkdir(work, { recursive: true });
  await writeFile(file, JSON.stringify(texts));
  const compounds = JSON.parse(await runPython(packagePath('teacher/vader.py'), [file])) as number[];
  const byText = new Map(texts.map((text, row) => [text, compounds[row]!]));
  return (text) => byText.get(text)!;
}
