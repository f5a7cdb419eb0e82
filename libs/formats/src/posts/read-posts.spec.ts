import * as fc from 'fast-check';
import { zipSync } from 'fflate';
import iconv from 'iconv-lite';
import { randomBytes } from 'node:crypto';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import Papa from 'papaparse';
import writeWorkbook from 'write-excel-file/node';
import { postKey } from '#contracts/identity';
import { previewOf } from './preview.js';
import { openPosts } from './read-posts.js';

const bytesOf = (name, content) => ({ name, bytes: Readable.from([Buffer.from(content)]) });

async function readInput(input, options = {}) {
  const { batches, tally } = await openPosts(input, options);
  const posts = [];
  for await (const { events } of batches) for (const { post } of events) posts.push({ ...post, receivedAt: '' });
  return { posts, texts: posts.map(({ text }) => text), distinct: new Set(posts.map(postKey)).size, ...tally };
}
const read = (name, content, options = {}) => readInput(bytesOf(name, content), options);

const scratch = mkdtempSync(join(tmpdir(), 'moodwire-'));
afterAll(() => rmSync(scratch, { recursive: true }));

function saved(path, content) {
  mkdirSync(dirname(join(scratch, path)), { recursive: true });
  writeFileSync(join(scratch, path), content);
  return join(scratch, path);
}

const HEADER = ['tweet_id', 'name', 'text', 'tweet_created', 'region'];
const ROWS = [
  ['9007199254740993', 'wren', 'I don’t trust it, "really"\nnot; at all', '2026-12-23 04:26:39', 'north'],
  ['2', 'Zoë', '=café crème', '2026-12-24 10:00:00', 'south'],
];
const csv = (rows, config = {}) => `${Papa.unparse(rows, { newline: '\n', ...config })}\n`;
const CLEAN = csv([HEADER, ...ROWS]);
const RECORDS = ROWS.map((row) => Object.fromEntries(HEADER.map((name, at) => [name, row[at]])));

describe('a file as people save it', () => {
  it('is read by its usual column names', async () => {
    const { posts, timezone } = await read('a.csv', CLEAN);
    expect(posts).toMatchObject([
      {
        source: 'file',
        id: '9007199254740993',
        author: 'wren',
        text: ROWS[0][2],
        createdAt: '2026-12-23T04:26:39.000Z',
      },
      { id: '2', author: 'Zoë', text: '=café crème', fields: { region: 'south' } },
    ]);
    expect(timezone).toBe('UTC');
  });

  it.each([
    ['a byte-order mark', 'a.csv', `\ufeff${CLEAN}`],
    ['UTF-16 and tabs', 'a.csv', iconv.encode(csv([HEADER, ...ROWS], { delimiter: '\t' }), 'utf-16')],
    ['UTF-16 without a mark', 'a.csv', iconv.encode(CLEAN, 'utf-16be')],
    ['accents as separate characters', 'a.csv', CLEAN.normalize('NFD')],
    ['semicolons', 'a.csv', `sep=;\n${csv([HEADER, ...ROWS], { delimiter: ';' })}`],
    ['a space after each comma', 'a.csv', csv([HEADER, ...ROWS], { delimiter: ', ', quotes: true })],
    ['CRLF', 'a.csv', CLEAN.replaceAll('\n', '\r\n')],
    ['CR', 'a.csv', csv([HEADER, ...ROWS], { newline: '\r' })],
    ['no last line end', 'a.csv', CLEAN.trimEnd()],
    ['title rows', 'a.csv', `Comments\nTitle:,"Kettles, week 52"\n\n${CLEAN}`],
    [
      'empty rows and columns',
      'a.csv',
      csv([['', ...HEADER, ''], [], ['', ...ROWS[0], ''], ['', '', ''], ['', ...ROWS[1], '']]),
    ],
    ['another header case', 'A.CSV', csv([['Tweet ID', 'NAME', 'Text ', 'Tweet Created', 'region'], ...ROWS])],
    ['a repeated header', 'a.csv', csv([HEADER, ROWS[0], HEADER, ROWS[1]])],
    ['ids as floats', 'a.csv', CLEAN.replace('\n2,', '\n2.0,')],
    ['no extension', 'posts', CLEAN],
    ['gzip', 'a.csv.gz', gzipSync(CLEAN)],
    ['a JSON array', 'posts', JSON.stringify(RECORDS, null, 2).replace('"9007199254740993"', '9007199254740993')],
    ['JSON Lines', 'a.txt', RECORDS.map((record) => JSON.stringify(record)).join('\r\n\r\n')],
    ['a wrapped array', 'a.json', JSON.stringify({ count: 2, data: RECORDS })],
  ])('gives the same posts with %s', async (_, name, content) => {
    expect(await read(name, content)).toEqual(await read('a.csv', CLEAN));
  });

  it('gives the same posts in Windows-1252, and says that this is a guess', async () => {
    const file = iconv.encode(CLEAN, 'windows-1252');
    expect(await read('a.csv', file)).toEqual({ ...(await read('a.csv', CLEAN)), encoding: 'Windows-1252' });
    expect(await previewOf(bytesOf('a.csv', file), {})).toMatchObject({ encoding: 'Windows-1252' });
  });

  it.each([
    ['windows-1250', 'Łucja loved it'],
    ['windows-1251', 'Чайник снова сломался'],
    ['macintosh', 'I don’t trust the café'],
    ['shift_jis', 'やかんがまた壊れました'],
  ])('says that %s is not Unicode, and reads it once it is named', async (encoding, text) => {
    const file = iconv.encode(`id,text\n1,${text}\n`, encoding);
    expect(await read('a.csv', file)).toMatchObject({ encoding: 'Windows-1252' });
    expect(await read('a.csv', file, { encoding })).toMatchObject({ texts: [text], encoding: null });
  });

  it('refuses an encoding that it does not know', async () => {
    await expect(read('a.csv', CLEAN, { encoding: 'polish' })).rejects.toThrow('a.csv: --encoding "polish" is unknown');
  });

  it.each(['utf-8', 'windows-1252'])('finds %s after a long start of plain ASCII', async (encoding) => {
    const { texts } = await read(
      'a.txt',
      iconv.encode(`${`${'plain '.repeat(200)}\n`.repeat(500)}It’s a café\n`, encoding),
    );
    expect(texts.at(-1)).toBe('It’s a café');
  });

  it('loses only the damaged character of a UTF-8 file', async () => {
    const file = Buffer.concat([Buffer.from('BMW’s café\n'.repeat(20)), Buffer.from('cut \xf0\x9f\n', 'latin1')]);
    expect((await read('a.txt', file)).texts.slice(-2)).toEqual(['BMW’s café', 'cut \ufffd']);
  });

  it('reads UTF-8 wherever its characters are cut into samples and chunks', async () => {
    for (const start of ['', 'a', 'ab', 'abc']) {
      const line = start + '😂'.repeat(40_001);
      expect((await read('a.txt', `${line}\n`.repeat(4))).texts).toEqual([line, line, line, line]);
    }
  });

  it('reads a workbook, from the sheet that holds the posts', async () => {
    const date = (time) => ({ type: Date, value: new Date(`${time}Z`), format: 'yyyy-mm-dd hh:mm:ss' });
    const data = [['Kettles'], [], HEADER, ...ROWS.map((row) => row.with(3, date(row[3])))];
    const workbook = (...sheets) => writeWorkbook(sheets).toBuffer();
    const withNotes = await workbook({ sheet: 'Notes', data: [['Exported today']] }, { sheet: 'Posts', data });
    expect(await read('a.xlsx', withNotes)).toEqual(await read('a.csv', CLEAN));
    const two = await workbook({ sheet: 'June', data }, { sheet: 'July', data: data.slice(0, -1) });
    await expect(read('a.xlsx', two)).rejects.toThrow('"June", "July"; choose with --sheet');
    expect((await read('a.xlsx', two, { sheet: 'july' })).read).toBe(1);
  });

  it('reads a space after each comma, left out before a quote', async () => {
    const { posts } = await read('a.csv', 'id, author, text\n1, wren,"Lovely, really"\n2, rook, Late again\n');
    expect(posts).toMatchObject([
      { id: '1', author: 'wren', text: 'Lovely, really' },
      { id: '2', author: 'rook', text: 'Late again' },
    ]);
  });

  it("reads a Reddit dump, with zstd's 2 GiB window, and notices where it is cut short", async () => {
    const frameOf = (id, body) => {
      const line = Buffer.from(`${JSON.stringify({ id, body, author: 'wren', created_utc: 1797999999 })}\n`);
      // The magic number, a window of 2 ** 31, and one last block that is stored as it is.
      const head = Buffer.from('28b52ffd00a8000000', 'hex');
      head.writeUInt16LE((line.length << 3) | 1, 6);
      return Buffer.concat([head, line]);
    };
    const dump = Buffer.concat([frameOf('a', 'Tea'), frameOf('b', '[deleted]')]);
    expect(await read('RC_2026-12.zst', dump)).toMatchObject({ texts: ['Tea'], read: 2, skipped: 1 });
    for (const lost of [1, 30]) {
      await expect(read('a.zst', dump.subarray(0, -lost))).rejects.toThrow('damaged or cut short');
    }
  }, 120_000);

  it.each(['1200', '"1,200"', '1.200', '1\u00a0200', '1200.0'])('reads %s as a count of followers', async (count) => {
    expect((await read('a.csv', `text,followers\nhi,${count}\n`)).posts).toMatchObject([{ followers: 1200 }]);
  });

  it('reads plain lines, whatever they hold', async () => {
    const lines = ['Well, that went badly', '"Thanks", I said', 'comment', '[sic] fine'];
    expect((await read('a.txt', `${lines.join('\r\n')}\r\n\r\n`)).texts).toEqual(lines);
  });

  it('reads a single column whole, and a file without a header by number', async () => {
    expect((await read('a.csv', 'Report\n\ntext\nGood, post\n"a\nb"\n')).texts).toEqual(['Good, post', 'a\nb']);
    expect((await read('a.tsv', '7\tfirst\n8\tsecond\n', { text: '2', id: '1' })).posts).toMatchObject([
      { id: '7', text: 'first' },
      { id: '8' },
    ]);
  });

  it('does not take a row of data for the header', async () => {
    expect((await read('a.csv', 'text,a,b\nfirst,x,y\nsecond,comment,link\n')).texts).toEqual(['first', 'second']);
  });

  it('reads a folder of JSON objects, and names a broken one', async () => {
    saved('news/b/2.json', '{"title": "Recall", "text": "All kettles", "publish_date": {"$date": 1797999999000}}');
    saved('news/a.json', '{\n"title": oops}');
    saved('news/notes.txt', 'not a post');
    expect(await readInput(join(scratch, 'news'))).toMatchObject({
      posts: [{ kind: 'news', title: 'Recall', createdAt: '2026-12-23T04:26:39.000Z' }],
      rejections: [{ file: 'a.json', line: 1, reason: expect.stringContaining('malformed JSON') }],
    });
  });

  it("reads X's account archive without running it", async () => {
    saved('data/account.js', 'window.YTD.account.part0 = [{"account": {"username": "wren"}}]');
    const tweet = { id_str: '11', full_text: 'Tea &amp; rage', created_at: 'Wed Dec 23 04:26:39 +0000 2026' };
    const path = saved(
      'data/tweets.js',
      `window.YTD.tweets.part0 = ${JSON.stringify([{ tweet }], null, 2)};\nglobalThis.ran = 1`,
    );
    expect(await readInput(path)).toMatchObject({
      posts: [{ source: 'x', id: '11', author: 'wren', text: 'Tea & rage' }],
      rejected: 1,
    });
    expect(globalThis.ran).toBeUndefined();
  });

  it('reads every post of twarc pages', async () => {
    const page = (...ids) => JSON.stringify({ data: ids.map((id) => ({ id, text: id })), __twarc: {} });
    expect((await read('a.jsonl', `${page('1', '2')}\n${page('3')}\n`)).posts).toMatchObject([
      { source: 'x' },
      {},
      { id: '3' },
    ]);
  });
});

describe("vendors' exports", () => {
  const at = '2026-12-23T04:26:00.000Z';

  it('reads Brandwatch, and reports the rows whose text it withholds', async () => {
    const rows = [
      ['Report:', 'Bulk Mentions Download'],
      ['Brand:', 'Kettles'],
      [],
      ['Date', 'Title', 'Snippet', 'Full Text', 'Url', 'Author', 'Page Type'],
      ['2026-12-23 04:26:00.0', 'It lea…', 'It lea…', 'It leaks', 'https://a.example/1', 'wren', 'twitter'],
      ['2026-12-23 04:26:00.0', 'Recall', 'All kettles', '', 'https://a.example/2', '', 'news'],
      ['2026-12-23 04:26:00.0', '', '', '', 'https://a.example/3', '', 'twitter'],
    ];
    expect(await read('a.csv', csv(rows))).toMatchObject({
      posts: [
        { kind: 'post', text: 'It leaks', author: 'wren', createdAt: at },
        { kind: 'news', title: 'Recall', text: 'All kettles' },
      ],
      rejections: [{ line: 7, reason: 'the text is empty' }],
    });
  });

  it('reads Meltwater', async () => {
    const rows = [
      ['Date', 'Headline', 'URL', 'Opening Text', 'Hit Sentence', 'Source', 'Influencer'],
      ['23-Dec-2026 05:26AM', '', 'https://a.example/1', 'It leaks', '', 'Twitter', '@wren'],
    ];
    const file = iconv.encode(csv(rows, { delimiter: '\t' }), 'utf-16');
    expect(await read('a.csv', file, { timezone: 'Europe/Berlin' })).toMatchObject({
      posts: [{ text: 'It leaks', author: '@wren', createdAt: at }],
      timezone: 'Europe/Berlin',
    });
  });

  it("reads Talkwalker's dates year first", async () => {
    const file =
      'published,content,title,source_type,extra_author_attributes.name\n26/12/23 04:26:00,It leaks,It,SOCIALMEDIA,wren\n';
    expect((await read('a.csv', file)).posts).toMatchObject([{ kind: 'post', author: 'wren', createdAt: at }]);
  });

  it('joins a date and a time of day', async () => {
    expect((await read('a.csv', 'Date,Time,Text\n2026-12-23,4:26 AM,hi\n')).posts[0].createdAt).toBe(at);
  });
});

describe('an ambiguous file', () => {
  it('names the flag for two likely text columns, or none', async () => {
    const file = 'message,comment\nIt leaks,Call back\n';
    await expect(read('a.csv', file)).rejects.toThrow(
      'a.csv: the text could be in any of "message", "comment"; choose with --text',
    );
    expect((await read('a.csv', file, { text: 'Comment' })).texts).toEqual(['Call back']);
    await expect(read('a.csv', 'a,b\n1,2\n')).rejects.toThrow(/"a", "b".*--text/);
    await expect(read('a.csv', file, { text: 'message', time: 'when' })).rejects.toThrow(
      '--time "when" is not a column',
    );
  });

  it('names the flag for day or month first', async () => {
    const file = 'date,text\n01/01/2026,a\n01/02/2026,b\n';
    await expect(read('a.csv', file)).rejects.toThrow(
      '"01/02/2026" on line 3 is ambiguous; give --date-order dmy for 2026-02-01 or --date-order mdy for 2026-01-02',
    );
    expect((await read('a.csv', file, { dateOrder: 'mdy' })).posts[1].createdAt).toMatch(/^2026-01-02/);
    expect(await previewOf(bytesOf('a.csv', file), {})).toMatchObject({
      columns: ['date', 'text'],
      problem: { option: 'dateOrder' },
    });
  });

  it('lets a date far down the file settle the order', async () => {
    const { posts } = await read('a.csv', `date,text\n${'01/02/2026,a\n'.repeat(4500)}13/02/2026,b\n`);
    expect([posts.length, posts[0].createdAt]).toEqual([4501, '2026-02-01T00:00:00.000Z']);
  });
});

describe('identity', () => {
  const together = async (...files) =>
    new Set((await Promise.all(files.map((file) => read('a.csv', file)))).flatMap(({ posts }) => posts.map(postKey)))
      .size;

  it('counts overlapping exports once, and keeps two files numbered from 1 apart', async () => {
    expect(await together('id,text\n1,a\n2,b\n', 'id,text\n2,b\n3,c\n')).toBe(3);
    expect(await together('id,text\n1,a\n2,b\n', 'id,text\n1,c\n2,d\n')).toBe(4);
  });

  it('tells equal rows without an id apart by their occurrence', async () => {
    expect(await together('text\nlol\nlol\n', 'text\nugh\nlol\nlol\nlol\n')).toBe(4);
  });

  it.each(['5.40E+17', '5,4E+17', '540000000000000000', '540000000000000064.0'])(
    'does not merge rows whose id is %s',
    async (id) => {
      expect((await read('a.csv', `id;text\n${id};a\n${id};b\n${id};b\n`, { source: 'x' })).distinct).toBe(3);
    },
  );

  it('goes by source and id alone where the source is known', async () => {
    const { posts } = await read('a.csv', 'id,source,text\n5e10,shop,a\n7,,b\n', { source: 'survey' });
    expect(posts.map(postKey)).toEqual(['shop\u001f5e10', 'survey\u001f7']);
  });
});

describe('a bad record', () => {
  it('is reported with its line, and harms no other row', async () => {
    const file = [
      'id,text,date',
      '1,"two\nlines",2026-01-01',
      '2,late,soon',
      '3,bare, comma,2026-01-01',
      '4,"Great" service,2026-01-01',
      '5,"never closed, sadly,2026-01-01',
      '6,bare\rreturn,2026-01-01',
      '7,cut',
      '8,"fine",2026-01-01',
    ];
    const { texts, rejections } = await read('a.csv', file.join('\n'));
    expect(texts).toEqual(['two\nlines', '"Great" service', 'bare\rreturn', 'fine']);
    expect(rejections.map(({ line, reason }) => `${line} ${reason}`)).toEqual([
      '4 the time "soon" is not a date',
      expect.stringMatching(/^5 the row has 4 cells/),
      expect.stringMatching(/^7 a quote is not closed/),
      '9 the row ends before its column "date"',
    ]);
  });

  it.each(['{"text": oops}', '{"text": "no brace"', '{"text": "no quote}', '7', '{"text": null}'])(
    'harms no other item of an array: %s',
    async (bad) => {
      expect(await read('a.json', `[\n{"text": "a"},\n${bad},\n{"text": "b"}\n]`)).toMatchObject({
        texts: ['a', 'b'],
        rejections: [{ line: 3 }],
      });
    },
  );

  it("harms no other of a platform's records when it lacks its text", async () => {
    expect(await read('a.jsonl', '{"id_str":"1"}\n{"id_str":"2","full_text":"b"}\n')).toMatchObject({
      texts: ['b'],
      rejections: [{ line: 1, reason: '"text" is missing' }],
    });
  });

  it('is rejected when it is nested too deeply to be written again', async () => {
    const deep = `{"text": "a", "x": ${'['.repeat(50_000)}${']'.repeat(50_000)}}`;
    expect(await read('a.jsonl', `${deep}\n{"text": "b"}`)).toMatchObject({
      texts: ['b'],
      rejections: [{ reason: expect.stringMatching(/nested/) }],
    });
  });

  it('shows that an array was cut short', async () => {
    expect(await read('a.json', '[{"text": "a"},')).toMatchObject({
      texts: ['a'],
      rejections: [{ reason: expect.stringMatching(/cut short/) }],
    });
  });

  it.each([
    ['a.csv', (long) => `text\na\n${long}\nb\n`],
    ['a.jsonl', (long) => `\n{"text":"a"}\n{"text":"${long}"}\n{"text":"b"}\n`],
    ['a.json', (long) => `[\n{"text":"a"},\n{"text":"${long}"},\n{"text":"b"}]`],
  ])('is passed over when it is too long, in %s', async (name, fileWith) => {
    const file = Buffer.from(fileWith('x'.repeat(9_000_000)));
    const chunks = Array.from({ length: 18 }, (_, at) => file.subarray(at * 2 ** 19, (at + 1) * 2 ** 19));
    expect(await readInput({ name, bytes: Readable.from(chunks) })).toMatchObject({
      texts: ['a', 'b'],
      rejections: [{ line: 3, reason: 'the record is longer than 8,000,000 characters' }],
    });
  });
});

describe('a file that cannot be read', () => {
  it.each([
    [gzipSync(CLEAN).subarray(0, 60), 'a.csv: the gzip data is damaged or cut short'],
    [zipSync({ 'a.csv': Buffer.from(CLEAN) }), 'unpack it first'],
    [Buffer.from('d0cf11e0a1b11ae1', 'hex'), 'an old .xls'],
    [Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex'), 'it is an image'],
  ])('says why (%#)', async (content, message) => {
    await expect(read('a.csv', content)).rejects.toThrow(message);
  });

  it('says so when it is missing, or unpacks past the limit', async () => {
    await expect(readInput(join(scratch, 'gone.csv'))).rejects.toThrow('gone.csv: there is no such file or folder');
    const packed = { ...bytesOf('a.gz', gzipSync(' '.repeat(3e6))), maxBytes: 2e6 };
    await expect(readInput(packed)).rejects.toThrow('larger than the limit of 2 MB');
  });

  it('refuses a workbook that declares more than the limit', async () => {
    const zip = Buffer.from(zipSync({ 'xl/workbook.xml': new Uint8Array(randomBytes(300_000)) }));
    zip.writeUInt32LE(300e6, zip.lastIndexOf('PK\x01\x02') + 24);
    await expect(read('a.xlsx', zip)).rejects.toThrow('unpacks to more than 250 MB');
  });
});

describe('any table', () => {
  const text = fc
    .string({ unit: fc.constantFrom(...'ab ,;\t|"\'\n\\{}[]=#é’😂'), maxLength: 12 })
    .map((middle) => `<${middle}>`);
  const rows = fc.array(
    fc.tuple(
      fc.bigInt({ min: 1n, max: 10n ** 19n }).map((id) => `${id}1`),
      text,
      text,
    ),
    { minLength: 1, maxLength: 6 },
  );
  const asJson = (table) =>
    table.map(([id, words, note]) => `{"id":${id},"text":${JSON.stringify(words)},"note":${JSON.stringify(note)}}`);
  const form = fc.constantFrom(
    ...[',', ';', '\t'].flatMap((delimiter) =>
      ['\n', '\r\n'].map((newline) => (table) => [
        'a.csv',
        csv([['id', 'text', 'note'], ...table], { delimiter, newline }),
      ]),
    ),
    (table) => ['a.jsonl', asJson(table).join('\n')],
    (table) => ['a.json', `[${asJson(table).join()}]`],
  );

  it('comes back as it was written, in every format and encoding', async () => {
    await fc.assert(
      fc.property(rows, form, fc.constantFrom('utf-8', 'utf-16'), async (table, write, encoding) => {
        const [name, content] = write(table);
        const { posts } = await read(name, iconv.encode(content, encoding));
        expect(posts.map((post) => [post.id, post.text, post.fields.note])).toEqual(table);
      }),
      { seed: 7, numRuns: 200 },
    );
  });

  it('comes back the same wherever a chunk ends', async () => {
    await fc.assert(
      fc.property(rows, form, fc.nat(), async (table, write, cut) => {
        const filler = Array(6).fill(['1', 'x'.repeat(90_000), 'x']);
        const [name, content] = write([...filler, ...table]);
        const file = Buffer.from(content);
        const end = 540_000 + (cut % (file.length - 540_000));
        const { posts } = await readInput({ name, bytes: Readable.from([file.subarray(0, end), file.subarray(end)]) });
        expect(posts.slice(6).map((post) => [post.id, post.text, post.fields.note])).toEqual(table);
      }),
      { seed: 7, numRuns: 60 },
    );
  });
});
