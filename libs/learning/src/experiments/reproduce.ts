import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { replaceFile } from '#affect/model/model-folder';
import { DEFAULT_MAPPING_FILE } from '../mapping/default-mapping.js';
import { type NewsResult, newsStudyTables, runNewsStudy } from '../news/paper-study.js';
import type { RunnerOptions } from './cell-runner.js';
import { firstPaperTables } from './first-paper-tables.js';
import { runCells } from './first-paper.js';
import { type BenchmarkName, type MethodName, planCells } from './plan.js';
import { type CellResult, readResults, writeResults } from './results.js';
import { secondPaperTables } from './second-paper-tables.js';
import { runStudies, type StudyResult } from './second-paper.js';

export interface ReproduceOptions extends RunnerOptions {
  out: string;
  seeds: number;
  /** The first paper's tables, the second paper, or the first paper's news study; all, unless given. */
  paper?: '1' | '2' | 'news';
  benchmarks?: BenchmarkName[];
  methods?: MethodName[];
  /** The file of Stevenson et al.'s English ratings. */
  stevenson?: string;
  /** Only writes the tables from the results that are there. */
  tablesOnly?: boolean;
}

const HEADING = `# Results on the two papers

\`moodwire reproduce\` writes this page from the JSON files beside it. A cell holds our mean on the test rows, ± the
standard deviation over seeds, and the number of seeds in brackets. The paper's figure stands below it in italics.
A dash marks a pairing that is not part of the plan.
`;

/** Runs what is missing, and returns the path of the tables. */
export async function reproduce(options: ReproduceOptions): Promise<string> {
  const { corpora, out, work, paper, benchmarks, methods, tablesOnly, log } = options;
  const [first, second, news, tables] = [
    join(out, 'first-paper.json'),
    join(out, 'second-paper.json'),
    join(out, 'news.json'),
    join(out, 'tables.md'),
  ];
  const runs = (part: typeof paper): boolean => !tablesOnly && (paper ?? part) === part;
  const writeTables = async (): Promise<void> => {
    const sections = [
      ...firstPaperTables(await readResults<CellResult>(first)),
      ...newsStudyTables(await readResults<NewsResult>(news)),
      ...secondPaperTables(await readResults<StudyResult>(second)),
    ];
    await mkdir(out, { recursive: true });
    await replaceFile(tables, [HEADING, ...sections].join('\n'));
  };

  if (runs('2')) {
    const { results, defaultMapping } = await runStudies(corpora, options.stevenson, log);
    // Rows that an earlier run could fill from Stevenson's ratings stay.
    const kept = (await readResults<StudyResult>(second)).filter(
      (old) => !results.some(({ name }) => name === old.name),
    );
    await writeResults(second, [...results, ...kept]);
    await mkdir(work, { recursive: true });
    await replaceFile(join(work, DEFAULT_MAPPING_FILE), JSON.stringify(defaultMapping));
    log(`The second paper is done${options.stevenson ? '' : ', but for the English rows, which need --stevenson'}.`);
  }
  if (runs('news')) await writeResults(news, await runNewsStudy(corpora));
  await writeTables();
  if (runs('1')) {
    const cells = planCells(options.seeds).filter(
      (cell) => (benchmarks?.includes(cell.benchmark) ?? true) && (methods?.includes(cell.method) ?? true),
    );
    await runCells(cells, first, options, writeTables);
  }
  return tables;
}
