import { type Command, Option } from 'commander';
import type { EngineOptions } from '#affect/pool/runner';
import { type LabelledFlags, withLabelledInput } from '../learning/labelled-input.js';
import { say } from '../learning/options.js';

interface EvaluateFlags extends LabelledFlags, Pick<EngineOptions, 'engine'> {
  model?: string;
  amongLabels?: boolean;
}

export function register(program: Command): void {
  withLabelledInput(program.command('evaluate').description('test a model on your own labelled texts'))
    .addOption(new Option('--model <dir>', 'a model folder (default: the shipped model)').env('MOODWIRE_MODEL'))
    .addOption(
      new Option('--engine <engine>', 'what runs it')
        .choices(['auto', 'cpu', 'gpu', 'tensorflow'])
        .env('MOODWIRE_ENGINE'),
    )
    .option('--among-labels', 'let the model choose only among the classes that the file holds')
    .action(async (file: string, flags: EvaluateFlags) => {
      const { loadModel } = await import('#affect/pool/runner');
      const { evaluateModel, taskOf } = await import('#learning/supervised/evaluate-model');
      const { readLabelledFile } = await import('#learning/user-files/labelled-file');
      const { printReport } = await import('../learning/print-report.js');
      const options = { modelDir: flags.model, engine: flags.engine, amongLabels: flags.amongLabels, warn: say };
      const model = await loadModel(options);
      const data = await readLabelledFile(file, { ...flags, task: taskOf(model, flags.task), warn: say });
      await printReport(await evaluateModel(model, data, options), flags.json);
    });
}
