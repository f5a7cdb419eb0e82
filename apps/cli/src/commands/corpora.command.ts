import { Argument, type Command, Option } from 'commander';
import { OUTPUT_FORMATS, type OutputFormat, openWriter } from '#formats/writer';
import { CORPORA, type CorpusName } from '#learning/corpora/catalogue';
import { UserError } from '#platform/user-error';
import { corporaOption, say } from '../learning/options.js';

const NAMES = Object.keys(CORPORA) as CorpusName[];

async function list({ corpora, format }: { corpora: string; format?: OutputFormat }): Promise<void> {
  const { sourcesOf, stateOf } = await import('#learning/corpora/download');
  const records = NAMES.map((name) => {
    const files = sourcesOf(name);
    const states = new Set(files.map((file) => stateOf(corpora, file)));
    const state = states.has('changed') ? 'changed' : states.size > 1 ? 'incomplete' : [...states][0]!;
    const repositories = new Set(files.map(({ source }) => source.split('/', 2).join('/')));
    return { name, state, ...CORPORA[name], source: [...repositories].join(', ') };
  });
  if (format ?? !process.stdout.isTTY) return (await openWriter(format)).write(records);
  // A table would cut the terms short.
  for (const { name, state, holds, terms, researchOnly, citation, source } of records) {
    console.log(
      `${name} (${state}): ${holds}\n  Terms: ${researchOnly ? 'Research only. ' : ''}${terms}\n  Cite: ${citation}\n  From: ${source}\n`,
    );
  }
}

async function fetchCorpora(
  names: CorpusName[],
  flags: { corpora: string; all?: boolean; mirror: string },
): Promise<void> {
  if (names.length === 0 && !flags.all)
    throw new UserError('Name the corpora to download, or pass --all. "moodwire corpora" lists them.');
  const { download, sourcesOf } = await import('#learning/corpora/download');
  for (const name of flags.all ? NAMES : names) {
    const { terms, researchOnly, citation } = CORPORA[name];
    say(`${name}. Terms: ${researchOnly ? 'Research only. ' : ''}${terms}. Cite: ${citation}.`);
    const files = sourcesOf(name);
    const fetched = await download(files, flags.corpora, flags.mirror);
    say(`  ${fetched} downloaded, ${files.length - fetched} there already.`);
  }
}

export function register(program: Command): void {
  const corpora = program.command('corpora').description('list or download the public corpora');
  corpora
    .command('list', { isDefault: true })
    .description('show each corpus with its terms and citation, and whether the folder holds it')
    .addOption(corporaOption())
    .addOption(new Option('--format <format>', 'default: text on a terminal, else jsonl').choices(OUTPUT_FORMATS))
    .action(list);
  corpora
    .command('download')
    .description('fetch corpora from pinned commits, and check their checksums')
    .addArgument(new Argument('[names...]').choices(NAMES))
    .option('--all', 'every corpus')
    .addOption(corporaOption())
    .option('--mirror <url>', 'a server that answers OWNER/REPOSITORY/COMMIT/PATH', 'https://raw.githubusercontent.com')
    .action(fetchCorpora);
}
