import { PassThrough } from 'node:stream';
import Papa from 'papaparse';
import { openWriter } from './writer.js';

async function written(format, batches, terminal = {}) {
  let text = '';
  const out = Object.assign(new PassThrough(), terminal).on('data', (chunk) => (text += chunk));
  const writer = await openWriter(format, { out });
  for (const batch of batches) await writer.write(batch);
  return text;
}

describe('the writer', () => {
  it('writes CSV with exact ids, one row a record and no formula', async () => {
    const texts = ['a, "b"\nc', '=1+1\nx', '@wren', ' +cmd', '-0.5'];
    const batches = texts.map((text) => [{ id: '9007199254740993', text, vad: { valence: -0.5 } }]);
    const { data } = Papa.parse(await written('csv', batches), { skipEmptyLines: true });
    const safe = ['a, "b"\nc', "'=1+1\nx", "'@wren", "' +cmd", '-0.5'];
    expect(data).toEqual([['id', 'text', 'vad.valence'], ...safe.map((text) => ['9007199254740993', text, '-0.5'])]);
  });

  it('lines up a table, and cuts its last column to the terminal', async () => {
    const records = [
      { who: '鶯', score: 0.5, text: 'x'.repeat(99) },
      { who: 'wren', score: -0.25, text: 'a\nb' },
    ];
    expect((await written(undefined, [records], { isTTY: true, columns: 60 })).split('\n')).toEqual([
      'who   score  text',
      `鶯     0.50  ${'x'.repeat(46)}…`,
      'wren  -0.25  a b',
      '',
    ]);
  });

  it.each(['table', 'jsonl', 'csv'])('lets no text steer a terminal in %s', async (format) => {
    const output = await written(format, [[{ text: 'a\x1b[2J\x9b\r\u202eb' }]], { isTTY: true });
    expect(output.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
  });

  it('writes JSON Lines to a pipe', async () => {
    expect(await written(undefined, [[{ a: 1 }], [], [{ a: '=2' }]])).toBe('{"a":1}\n{"a":"=2"}\n');
  });

  it('fails instead of waiting when the reader has gone', async () => {
    const writer = await openWriter('jsonl', { out: new PassThrough().destroy() });
    await expect(writer.write([{ a: 1 }])).rejects.toThrow();
  });
});
