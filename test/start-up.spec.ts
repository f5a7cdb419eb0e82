import { readdirSync, readFileSync } from 'node:fs';
import { Scratch } from './support/labelled-texts.js';
import { runCli } from './support/server.js';

const scratch = new Scratch();
afterAll(() => scratch.remove());

it('answers --say without the libraries that take longest to load', async () => {
  const text = 'So glad that the café is open again 😂';
  // V8's coverage report names every script that ran.
  const { stdout } = await runCli(['score', '--say', text], { env: { NODE_V8_COVERAGE: scratch.folder } });
  expect(JSON.parse(stdout)).toMatchObject({ text, status: 'scored' });

  const reports = readdirSync(scratch.folder).map((file) => readFileSync(scratch.path(file), 'utf8'));
  const packages = new Set(reports.join().match(/(?<=node_modules\/)[^/]+/g));
  expect(packages).toContain('commander');
  for (const slow of ['zod', 'iconv-lite', 'chardet', '@nestjs', '@tensorflow']) expect(packages).not.toContain(slow);
});
