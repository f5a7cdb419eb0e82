// Each folder was written by the release that brought in its format. Add one for a new format, and never change one.
import { readdirSync, readFileSync } from 'node:fs';
import { FORMAT_VERSION } from '#affect/model/manifest';
import { readNewsModel } from '#affect/news/news-model';
import { openScorer } from '#affect/scorer';
import { packagePath } from '#platform/package-path';
import { expectLike } from './support/engines.js';

const FOLDERS = readdirSync(packagePath('test/fixtures')).filter((name) => name.startsWith('model-format-'));

it('keeps a model of the present format', () => {
  expect(FOLDERS).toContain(`model-format-${FORMAT_VERSION}`);
});

it.each(FOLDERS)('opens %s, and scores as its release did', async (name) => {
  const modelDir = packagePath('test/fixtures', name);
  const then = JSON.parse(readFileSync(`${modelDir}/scores.json`, 'utf8'));
  const scorer = await openScorer({ modelDir });
  const now = await scorer.score(then.map(({ text }) => ({ text }))).finally(() => scorer.close());
  expectLike(now, then);
  expect((await readNewsModel(`${modelDir}/news.json`)).fittedOn).toBe('a fixture');
});
