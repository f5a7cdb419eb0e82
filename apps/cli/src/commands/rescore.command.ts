import type { Command } from 'commander';
import type { Rescored, RescoreRange, RescoreState } from '#contracts/rescore';
import { inDigits } from '#formats/limits';
import { printable } from '#formats/printable';
import { openWriter } from '#formats/writer';
import { UserError } from '#platform/user-error';
import { Progress } from '../files/progress.js';
import { ServerClient, ServerGoneError, urlOption } from '../files/server-client.js';

interface Options extends RescoreRange {
  url: string;
  dryRun?: boolean;
}

const postsOf = (stored: RescoreState['stored']): number => stored.reduce((sum, { posts }) => sum + posts, 0);

async function rescorePages(server: ServerClient, range: RescoreRange, expected: number): Promise<number> {
  let rescored = 0;
  const progress = new Progress({ name: 'rescoring', progress: () => Math.min(1, rescored / expected) });
  try {
    for (let cursor: string | null | undefined; cursor !== null;) {
      const page: Rescored = await server.call('POST', 'rescore', { ...range, cursor });
      rescored += page.rescored;
      progress.add(page.rescored);
      cursor = page.next;
    }
    return rescored;
  } catch (error) {
    if (!(error instanceof ServerGoneError)) throw error;
    throw new UserError(`${error.message}\nRun the same command again to rescore the rest.`);
  } finally {
    progress.erase();
  }
}

async function rescore({ url, dryRun, ...range }: Options): Promise<void> {
  const server = new ServerClient(url);
  const query = new URLSearchParams(range).toString();
  const { model, stored } = await server.call<RescoreState>('GET', `rescore?${query}`);
  const writer = await openWriter(undefined);
  if (dryRun) return writer.write(stored.map((entry) => ({ ...entry, inUse: entry.model === model })));

  const outdated = postsOf(stored.filter((entry) => entry.model !== model));
  const skipped = postsOf(stored) - outdated;
  console.error(
    printable(
      `The server scores with ${model}. Posts to rescore: ${inDigits(outdated)} of ${inDigits(postsOf(stored))}.`,
    ),
  );
  const rescored = outdated > 0 ? await rescorePages(server, range, outdated) : 0;
  await writer.write([{ rescored, skipped, model }]);
}

export function register(program: Command): void {
  program
    .command('rescore')
    .description("give stored posts the scores of the server's present model; safe to interrupt and to repeat")
    .option('--from <time>', 'a time such as 2026-12-23T04:26:39Z, or a date in UTC (default: the first post)')
    .option('--to <time>', 'up to, but without, this time (default: the last post)')
    .option('--dry-run', 'only list the models that scored these posts')
    .addOption(urlOption())
    .action(rescore);
}
