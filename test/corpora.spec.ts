import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { gzipSync } from 'node:zlib';
import { writeFile } from 'node:fs/promises';
import { download, sourcesOf } from '#learning/corpora/download';
import { Scratch } from './support/labelled-texts.js';
import { runCli } from './support/server.js';

const BODY = 'word,rating\nfeast,8\n';
const sha256 = createHash('sha256').update(BODY).digest('hex');
const fileAt = (source) => ({ path: 'words/list.csv', source, sha256, bytes: BODY.length });

let scratch, mirror, asked;
const server = createServer(({ url }, response) => {
  asked.push(url);
  response.writeHead(url.includes('gone') ? 404 : 200).end(BODY);
});

beforeAll(async () => {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  mirror = `http://127.0.0.1:${server.address().port}`;
});
afterAll(() => server.close().closeAllConnections());
beforeEach(() => void ([scratch, asked] = [new Scratch(), []]));
afterEach(() => scratch.remove());

it('downloads a file once, from its pinned commit', async () => {
  const files = [fileAt('lab/norms/0a1b/word list #1.csv')];
  expect([await download(files, scratch.folder, mirror), await download(files, scratch.folder, mirror)]).toEqual([
    1, 0,
  ]);
  expect(asked).toEqual(['/lab/norms/0a1b/word%20list%20%231.csv']);
  expect(readFileSync(scratch.path('words/list.csv'), 'utf8')).toBe(BODY);
});

it('uses a compressed copy that is there, and never replaces a changed one', async () => {
  mkdirSync(scratch.path('words'));
  await writeFile(scratch.path('words/list.csv.gz'), gzipSync(BODY));
  expect(await download([fileAt('a/b/c/d')], scratch.folder, mirror)).toBe(0);
  scratch.file('words/list.csv', 'edited');
  await expect(download([fileAt('a/b/c/d')], scratch.folder, mirror)).rejects.toThrow(/Move it away/);
  expect(asked).toEqual([]);
});

it('names a file that the server lacks', async () => {
  await expect(download([fileAt('a/b/c/gone')], scratch.folder, mirror)).rejects.toThrow(
    /gone: the server answered 404/,
  );
});

it('shows the terms, and keeps nothing that fails its checksum', async () => {
  const { code, stderr } = await runCli([
    'corpora',
    'download',
    'isear',
    '--corpora',
    scratch.folder,
    '--mirror',
    mirror,
  ]);
  expect([code, stderr]).toEqual([1, expect.stringMatching(/Research only.*does not match the pinned checksum/s)]);
  expect(asked).toEqual([`/${sourcesOf('isear')[0].source}`]);
  expect(existsSync(scratch.path('isear'))).toBe(false);
});

it('lists every corpus with its terms, citation, pinned source and state', async () => {
  mkdirSync(scratch.path('isear'));
  scratch.file('isear/isear.csv', 'something else');
  const { stdout } = await runCli(['corpora'], { env: { MOODWIRE_CORPORA: scratch.folder } });
  const corpora = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(corpora).toContainEqual(
    expect.objectContaining({ name: 'goemotions', state: 'missing', terms: 'CC BY 4.0', researchOnly: false }),
  );
  expect(corpora).toContainEqual(
    expect.objectContaining({ name: 'isear', state: 'changed', citation: expect.stringContaining('Wallbott') }),
  );
  for (const { name } of corpora) expect(sourcesOf(name)[0].source).toMatch(/^[^/]+\/[^/]+\/[0-9a-f]{40}\//);
});
