import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { loadAirline } from '#learning/corpora/sentiment-corpora';
import { timeCommand } from './command.js';
import { bytesOf, type Input, inputsOf } from './inputs.js';
import type { BenchContext, Cost, Measurement } from './measurement.js';
import { type Costs, launchBrowser, timeServed } from './served-interfaces.js';

const USUAL_ROWS = { train: 500, map: 10_000 };

function csvFile(path: string, rows: object[]): string {
  writeFileSync(path, Papa.unparse(rows));
  return path;
}

function timeScore({ take }: Input, count: number, scratch: string): Promise<Cost> {
  return timeCommand(['score', csvFile(join(scratch, 'posts.csv'), take(count))]);
}

function timeTraining({ corpora, scratch }: BenchContext, count: number): Promise<Cost> {
  const all = loadAirline(corpora);
  const rows = Array.from({ length: count }, (_, at) => all[Math.floor((at * all.length) / count)]!);
  const file = csvFile(
    join(scratch, 'labelled.csv'),
    rows.map(({ text, label }) => ({ text, label })),
  );
  const out = join(scratch, `model-${count}`);
  return timeCommand(['train', file, '--text', 'text', '--label', 'label', '--from', 'default', '--out', out]);
}

function timeMapping(scratch: string, count: number): Promise<Cost> {
  const rows = Array.from({ length: count }, (_, item) => {
    const [valence, arousal, dominance] = bytesOf(item);
    return { item, valence, arousal, dominance };
  });
  return timeCommand(['map', csvFile(join(scratch, 'ratings.csv'), rows), '--to', 'emotions', '--scale', '0..255']);
}

async function timeCommands(context: BenchContext, inputs: Input[], times: number): Promise<Costs> {
  const costs: Costs = {};
  for (const input of inputs)
    costs[`moodwire score, ${input.name}`] = await timeScore(input, input.count * times, context.scratch);
  costs['moodwire train, a head'] = await timeTraining(context, USUAL_ROWS.train * times);
  costs['moodwire map'] = await timeMapping(context.scratch, USUAL_ROWS.map * times);
  return costs;
}

/** Time and peak memory of every way in and out, at the usual size and at ten times it. */
export async function run(context: BenchContext): Promise<Measurement[]> {
  const inputs = inputsOf(context);
  const measurements: Measurement[] = [];
  for (const input of inputs) {
    const { seconds } = await timeScore(input, 1, context.scratch);
    measurements.push({ name: `moodwire score, one of the ${input.name}`, value: seconds, unit: 's' });
  }

  const browser = await launchBrowser();
  const timeAll = async (times: number): Promise<Costs> => ({
    ...(await timeCommands(context, inputs, times)),
    ...(await timeServed(inputs, times, browser, context.scratch)),
  });
  try {
    const [usual, tenfold] = [await timeAll(1), await timeAll(10)];
    for (const name of Object.keys(usual).sort()) {
      measurements.push(
        { name, value: [usual[name]!.seconds, tenfold[name]!.seconds], unit: 's' },
        { name: '  peak memory', value: [usual[name]!.peakBytes / 1e6, tenfold[name]!.peakBytes / 1e6], unit: 'MB' },
      );
    }
    return measurements;
  } finally {
    await browser.close();
  }
}
