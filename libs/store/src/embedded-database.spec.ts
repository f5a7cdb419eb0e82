import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { scoredPost } from '../../../test/support/invented-posts.js';
import { Scratch } from '../../../test/support/labelled-texts.js';
import { EmbeddedDatabase } from './embedded-database.js';
import { MarksRepository } from './marks.repository.js';
import { migrate } from './migrations.js';
import { PostWritesRepository } from './post-writes.repository.js';
import { RollupsRepository } from './rollups.repository.js';
import { bound, sql } from './sql.js';

const scratch = new Scratch();
const database = await EmbeddedDatabase.open(scratch.path('store'));
afterAll(async () => {
  await database.close();
  scratch.remove();
});

it('takes any value into a query as it is', async () => {
  const values = { text: `' \\' {list:Array(String)} $& \0 é`, empty: '', list: ["a'", ''], none: [], number: -1.5 };
  const query = `SELECT {text:String} AS text, {empty:String} AS empty, {list:Array(String)} AS list,
                   {none:Array(String)} AS none, {number:Float64} AS number`;
  expect(await database.query(query, values)).toEqual([values]);
});

it('stores posts, recounts a monitor and reads its figures while searches do not end', async () => {
  await migrate(database);
  // Each reads a pipe, and so lasts until something is written to that.
  const pipes = ['a', 'b', 'c', 'd'].map((name) => scratch.path(name));
  execFileSync('mkfifo', pipes);
  const searches = pipes.map((pipe) => database.query(sql`SELECT line FROM file(${bound(pipe)}, LineAsString)`));

  try {
    const writes = new PostWritesRepository(database, new MarksRepository(database));
    await writes.apply([{ type: 'post', post: scoredPost('1', '1970-01-01T00:01:00.000Z', { author: 'wren' }) }]);
    await writes.endMark();
    const monitor = { key: 'wren', queries: [], condition: sql`author = ${bound('wren')}` };
    await new RollupsRepository(database).recount([60], [monitor], 1);
    expect(await database.query('SELECT monitor, posts FROM minute_figures')).toEqual([{ monitor: 'wren', posts: 1 }]);
  } finally {
    for (const [index, pipe] of pipes.entries()) {
      writeFileSync(pipe, 'found\n');
      expect(await searches[index]).toEqual([{ line: 'found' }]);
    }
  }
});
