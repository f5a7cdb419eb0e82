import { printable, withControlsEscaped } from '#formats/printable';
import { openWriter } from '#formats/writer';
import type { Report } from '#learning/supervised/report';
import type { TrainingReport } from '#learning/supervised/train-model';

const figure = (value: number): string => (value > 0 && value < 0.1 ? value.toFixed(4) : value.toFixed(3));

function formatted(figures: Record<string, number>): Record<string, string> {
  return Object.fromEntries(Object.entries(figures).map(([name, value]) => [name, figure(value)]));
}

async function printTable(records: object[]): Promise<void> {
  console.log();
  await (await openWriter('table')).write(records);
}

function headline(report: Report): Record<string, string> {
  if ('scores' in report) return { MSE: figure(report.mse), "Pearson's r": figure(report.pearson) };
  const { weightedF1, macroF1, accuracy, sensitivity, specificity } = report;
  return formatted({ 'weighted F1': weightedF1, 'macro F1': macroF1, accuracy, sensitivity, specificity });
}

/** Tables on a terminal; one line of JSON in a pipe or on request. */
export async function printReport(
  report: Report & Pick<TrainingReport, 'model' | 'baselines'>,
  json = false,
): Promise<void> {
  if (json || !process.stdout.isTTY) return console.log(withControlsEscaped(JSON.stringify(report)));

  console.log(`Tested on ${report.rows.toLocaleString('en')} rows.`);
  const baselines = Object.entries(report.baselines ?? {}).map(([name, { test }]) => ({
    model: `tf-idf ${name}`,
    ...headline(test),
  }));
  await printTable([{ model: report.model, ...headline(report) }, ...baselines]);
  if ('scores' in report) {
    return printTable(
      report.scores.map(({ label, rows, mse, pearson }) => ({
        score: label,
        rows,
        MSE: figure(mse),
        "Pearson's r": figure(pearson),
      })),
    );
  }
  await printTable(
    report.classes.map(({ label, support, ...figures }) => ({ class: label, rows: support, ...formatted(figures) })),
  );
  const headings = report.classes.map(({ label }) => `as ${printable(label)}`);
  await printTable(
    report.confusion.map((counts, row) => ({
      'true class': report.classes[row]!.label,
      ...Object.fromEntries(counts.map((count, column) => [headings[column], count])),
    })),
  );
}
