import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import Papa from 'papaparse';
import { writeModel } from '#affect/model/model-folder';
import { buildVocabulary } from '#affect/text/vocabulary';
import { scoreSchema } from '#contracts/score';
import { createModel } from '#learning/training/create-model';
import { runCli, spawnCli } from './support/server.js';

const recordsIn = (output) =>
  output
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

describe('moodwire score', () => {
  it('keeps the order and keys of JSON Lines over many batches, and reports a bad line', async () => {
    const posts = Array.from({ length: 4100 }, (_, id) => ({
      id,
      text: id % 7 ? 'so glad' : '',
      shop: { town: 'Leeds' },
    }));
    const input = posts
      .map((post) => JSON.stringify(post))
      .toSpliced(2, 0, '{"text":')
      .join('\n');
    const { code, stdout, stderr } = await runCli(['score'], { input });
    const records = recordsIn(stdout);
    expect(code).toBe(0);
    expect(records).toMatchObject(posts.map((post) => ({ ...post, status: post.text ? 'scored' : 'empty' })));
    expect(Object.keys(records[0])).toEqual(['id', 'text', 'shop', ...Object.keys(scoreSchema.shape)]);
    expect(stderr).toContain('standard input: line 3: malformed JSON');
  });

  it("writes CSV with the input's own columns, exact ids and no formula", async () => {
    const input = 'id,Comment,emotion\n9007199254740993,"=Late, ""again""\nugh",cross\n';
    const { stdout } = await runCli(['score', '-', '--format', 'csv'], { input });
    const { data } = Papa.parse(stdout, { header: true, skipEmptyLines: true });
    expect(data).toMatchObject([
      { id: '9007199254740993', Comment: '\'=Late, "again"\nugh', input_emotion: 'cross', status: 'scored' },
    ]);
    expect(data[0]['vad.valence']).toMatch(/^-?\d/);
  });

  it('keeps in CSV a key of JSON that only a late record has', async () => {
    const input = `${'{"text":""}\n'.repeat(2000)}{"text":"so glad","shop":{"town":"Leeds"}}\n`;
    const folder = mkdtempSync(join(tmpdir(), 'moodwire-'));
    writeFileSync(join(folder, 'late.jsonl'), input);
    const rowsOf = async (file) => {
      const { stdout } = await runCli(['score', file, '--format', 'csv'], { input: file === '-' ? input : '' });
      return Papa.parse(stdout, { header: true, skipEmptyLines: true }).data;
    };
    const [fromFile, fromPipe] = await Promise.all([join(folder, 'late.jsonl'), '-'].map(rowsOf));
    rmSync(folder, { recursive: true });
    expect(fromFile.at(-1)).toMatchObject({ text: 'so glad', 'shop.town': 'Leeds' });
    expect([fromPipe[0].other_keys, fromPipe.at(-1).other_keys]).toEqual(['', '{"shop.town":"Leeds"}']);
  });

  it('scores a repost on its whole text', async () => {
    const whole = 'Great start but then it caught fire and I am furious';
    const repost = {
      id_str: '2',
      text: 'RT @wren: Great start but…',
      retweeted_status: { id_str: '1', full_text: whole },
    };
    const input = [repost, { text: whole }, { text: repost.text }].map((record) => JSON.stringify(record)).join('\n');
    const [ofRepost, ofWhole, ofCut] = recordsIn((await runCli(['score'], { input })).stdout).map(
      ({ emotions }) => emotions,
    );
    const distance = (one, other) => Math.max(...Object.keys(one).map((key) => Math.abs(one[key] - other[key])));
    expect(distance(ofRepost, ofWhole)).toBeLessThan(distance(ofRepost, ofCut));
  });

  it('shows --say in a table that no text can steer', async () => {
    const { stdout } = await runCli(['score', '--say', 'so glad\x1b[2J', '--format', 'table']);
    expect(stdout).toMatch(
      /^emotion +score +valence +arousal +dominance +text\n\w+( +-?\d\.\d\d){4} +so glad\ufffd\[2J\n$/,
    );
  });

  it('adds the words that drove each score, in every format', async () => {
    const input =
      'title,text\n,=So furious about the kettle\nTerrified residents flee,The river rose on Monday\n,https://t.co/x\n';
    const run = async (format) => (await runCli(['score', '--explain', '--format', format], { input })).stdout;
    const [table, jsonl, csv] = await Promise.all(['table', 'jsonl', 'csv'].map(run));
    const [post, news, empty] = recordsIn(jsonl).map(({ explanation }) => explanation);
    expect(post.words[0]).toMatchObject({ word: 'furious', places: [[4, 11]] });
    expect(news).toMatchObject({ target: 'fear', text: 'Terrified residents flee\nThe river rose on Monday' });
    expect(empty).toBeNull();
    expect(table).toMatch(/ words +text\n.* furious \+\d.*\n.* Terrified \+\d.*\nempty /);
    const [row] = Papa.parse(csv, { header: true }).data;
    expect(row).toMatchObject({ 'explanation.summary': post.summary, 'explanation.text': `'${post.text}` });
    expect(JSON.parse(row['explanation.words'])).toEqual(post.words);
  });

  it('answers a pipe that is still open, and ends quietly when its reader goes', async () => {
    const child = spawnCli(['score']);
    const stderr = text(child.stderr);
    child.stdin.write('so glad\n');
    expect(recordsIn(String(await once(child.stdout, 'data')))).toMatchObject([{ text: 'so glad' }]);
    await once(child.stdout.destroy(), 'close');
    child.stdin.end('so sad\n');
    expect([await once(child, 'exit'), await stderr]).toEqual([[0, null], '']);
  });

  it('names the flag that settles an ambiguous file', async () => {
    expect(await runCli(['score'], { input: 'message,comment\nIt leaks,Call back\n' })).toEqual({
      code: 1,
      stdout: '',
      stderr: 'moodwire: standard input: the text could be in any of "message", "comment"; choose with --text COLUMN\n',
    });
  });

  it("gives and explains the classes of a user's own model", async () => {
    const folder = mkdtempSync(join(tmpdir(), 'moodwire-'));
    const network = { embeddingSize: 8, hiddenSize: 8, bidirectional: true, pooling: 'last', maxTokens: 16 };
    const heads = [{ name: 'label', kind: 'single-label', labels: ['billing', 'delivery'] }];
    await writeModel(
      folder,
      createModel({
        name: 'topics',
        network,
        heads,
        vocabulary: buildVocabulary(['late parcel'], { size: 100, minCount: 1 }),
        seed: 1,
      }),
    );
    const input = 'text,label\nlate parcel,delivery\n';
    const { stdout } = await runCli(['score', '--model', folder, '--explain'], { input });
    rmSync(folder, { recursive: true });
    const [{ label, labels, input_label, model, explanation }] = recordsIn(stdout);
    expect([input_label, model]).toEqual(['delivery', expect.stringMatching(/^topics@/)]);
    expect(labels.billing + labels.delivery).toBeCloseTo(1, 3);
    expect(labels[label]).toBeGreaterThanOrEqual(0.5);
    const word = { push: expect.any(Number), valence: null };
    expect(explanation).toMatchObject({ target: label, words: [word, word] });
  });
});
