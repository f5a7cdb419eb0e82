import { type Command, Option } from 'commander';
import type { Discarded, LettersPage, Replayed } from '#apps/ingest/src/dead-letters/dead-letter-schemas';
import { openWriter, OUTPUT_FORMATS, type OutputFormat } from '#formats/writer';
import { ServerClient, urlOption } from '../files/server-client.js';

interface Options {
  url: string;
  origin?: string;
  format?: OutputFormat;
}

async function* pagesOf<Page extends { next: string | null }>(
  ask: (cursor?: string) => Promise<Page>,
): AsyncIterable<Page> {
  for (let cursor: string | null | undefined; cursor !== null;) {
    const page = await ask(cursor);
    yield page;
    cursor = page.next;
  }
}

async function list({ url, origin, format }: Options): Promise<void> {
  const server = new ServerClient(url);
  const writer = await openWriter(format, { columns: ['receivedAt', 'origin', 'position', 'reason', 'record'] });
  const ask = (cursor?: string): Promise<LettersPage> => {
    const query = new URLSearchParams({ limit: '1000', ...(origin && { origin }), ...(cursor && { cursor }) });
    return server.call('GET', `dead-letters?${query.toString()}`);
  };
  for await (const { deadLetters } of pagesOf(ask)) {
    await writer.write(
      deadLetters.map((letter) => ({ ...letter, record: Buffer.from(letter.bytes, 'base64').toString() })),
    );
  }
}

function answersTo<Page extends { next: string | null }>(
  action: string,
  { url, ...body }: Options,
): AsyncIterable<Page> {
  const server = new ServerClient(url);
  return pagesOf((cursor) => server.call<Page>('POST', `dead-letters/${action}`, { ...body, cursor }));
}

async function replay(options: Options): Promise<void> {
  const total = { replayed: 0, remaining: 0 };
  for await (const { replayed, remaining } of answersTo<Replayed>('replay', options)) {
    total.replayed += replayed;
    total.remaining += remaining;
  }
  await (await openWriter(undefined)).write([total]);
  if (total.remaining > 0) {
    console.error(
      "Those that remain still cannot be read, or came from a source or a file. Import a file's rows again.",
    );
  }
}

async function discard(options: Options): Promise<void> {
  let discarded = 0;
  for await (const page of answersTo<Discarded>('discard', options)) discarded += page.discarded;
  await (await openWriter(undefined)).write([{ discarded }]);
}

export function register(program: Command): void {
  const letters = program.command('dead-letters').description('list, replay or discard records that could not be read');
  const origin = (): Option => new Option('--origin <origin>', 'only those from here, as the list names it');
  const position = (): Option => new Option('--position <position>', 'only the one at this place');

  letters
    .command('list', { isDefault: true })
    .description('show each with its place, reason and record')
    .addOption(urlOption())
    .addOption(origin())
    .addOption(
      new Option('--format <format>', 'default: a table on a terminal, jsonl in a pipe').choices(OUTPUT_FORMATS),
    )
    .action(list);

  letters
    .command('replay')
    .description('read records from Kafka or the API again; those that now make posts leave the list')
    .addOption(urlOption())
    .addOption(origin())
    .addOption(position())
    .option('--text <path>', 'the key or dotted path of the text')
    .option('--id <path>', "of the post's id")
    .option('--time <path>', 'of the time of posting')
    .option('--author <path>', 'of the author')
    .option('--source <name>', 'the source of records that name none')
    .action(replay);

  letters
    .command('discard')
    .description('remove them for good')
    .addOption(urlOption())
    .addOption(origin().makeOptionMandatory())
    .addOption(position())
    .action(discard);
}
