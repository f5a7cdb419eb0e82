import { runCli, type Server, startServer } from './support/server.js';

const NOW = Date.parse('2026-03-10T12:00:00Z');
const ago = (minutes) => new Date(NOW - minutes * 60_000).toISOString();

const RUMOUR = {
  id: 'rumour',
  author: 'siren',
  url: 'https://siren.example/freeze',
  title: 'SHOCKING: Fernbank Pay to FREEZE every account at midnight, insider warns',
  text: 'They do not want you to know this! Your savings will vanish tonight. These disgusting crooks must be stopped!',
};
const CLAIM = 'Tap water in Eastmere poisoned by leaking chemical tanker, council hiding results';

describe('the triage queue', () => {
  let server: Server;

  /** Each test has a source of its own, and sees only that. */
  function desk(source: string) {
    const scope = `q=source:${source}`;
    return {
      async send(...posts) {
        const body = posts.map((post) => ({ source, createdAt: ago(1), ...post }));
        expect((await server.call('POST', '/api/v1/posts', body)).body).toEqual({
          accepted: posts.length,
          rejected: [],
        });
      },
      queue: (more = '') => server.get(`/api/v1/triage?${scope}${more}`),
      detail: (id) => server.get(`/api/v1/triage/${id}?${scope}`),
      act: (id, action, body) => server.call('POST', `/api/v1/triage/${id}/${action}?${scope}`, body),
      exported: async (more) => (await fetch(`${server.url}/api/v1/triage/export?${scope}&${more}`)).text(),
    };
  }

  beforeAll(async () => {
    server = await startServer();
  });
  afterAll(() => server.stop());

  it('gives news items a score with its reasons and other posts none, as `moodwire score` does', async () => {
    const items = [
      RUMOUR,
      { id: 'headline', title: 'Council approves the new library budget' },
      { id: 'titled post', kind: 'post', title: 'My week', text: 'It was fine' },
      {
        id: 'foreign',
        title: 'Der Stadtrat genehmigt den neuen Haushalt',
        text: 'Die Sitzung dauerte nur zwei Stunden.',
      },
    ];
    await desk('scores').send(...items.map((item) => ({ ...item, url: undefined })));
    const { posts } = await server.get('/api/v1/posts?q=source:scores');
    const news = Object.fromEntries(posts.map((post) => [post.id, post.news]));
    expect(news).toMatchObject({
      rumour: { basis: 'article' },
      headline: { basis: 'headline' },
      'titled post': null,
      foreign: null,
    });
    expect(news.rumour.nonFactual).toBeGreaterThan(news.headline.nonFactual);
    expect(news.rumour.reasons).toHaveLength(3);

    const { stdout } = await runCli(['score', '-'], { input: JSON.stringify(items) });
    const rows = stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(Object.fromEntries(rows.map((row) => [row.id, row.news]))).toEqual(news);
  });

  it('groups an article with its shares, copies and replies, and counts a replay once', async () => {
    const { send, queue, detail } = desk('group');
    const posts = [
      { ...RUMOUR, createdAt: ago(60) },
      {
        id: 'share',
        author: 'a',
        text: 'Terrifying http://www.siren.example/freeze/?utm_source=x',
        createdAt: ago(15),
      },
      { id: 'bare', author: 'b', text: 'https://siren.example/freeze?fbclid=1' },
      { id: 'copy', author: 'b', text: 'RT @siren: Fernbank Pay to freeze every account at midnight, insider warns!!' },
      { id: 'reply', author: 'c', kind: 'reply', parentId: 'copy', text: 'oh no' },
      { id: 'deeper', author: 'd', kind: 'reply', parentId: 'reply', text: 'I am so scared' },
      { id: 'unrelated', author: 'e', text: 'The orchard market opens on Saturday with fresh cider' },
      ...['Thank you so much!', '@fernbank', 'https://shop.example/sale'].flatMap((text, at) =>
        ['f', 'g'].map((author) => ({ id: author + at, author, text })),
      ),
    ];
    await send(...posts);
    const before = await queue();
    await send(...posts.toReversed());
    expect(await queue()).toEqual(before);

    expect(before.stories).toHaveLength(1);
    const story = await detail(before.stories[0].id);
    expect(story).toMatchObject({ posts: 6, authors: 5, recent: 4, before: 1, status: 'open', decision: null });
    expect([story.lead.id, story.first.id, story.nonFactual]).toEqual(['rumour', 'rumour', story.lead.news.nonFactual]);
    expect(story.spread.reduce((sum, step) => sum + step.posts, 0)).toBe(6);
    expect(story.reasons.map(({ signal }) => signal).sort()).toEqual(['authors', 'charge', 'growth', 'news']);
    expect(story.reasons.reduce((sum, { points }) => sum + points, 0)).toBeCloseTo(story.priority, 5);

    const lastMinutes = await queue(`&from=${ago(5)}&to=${ago(0)}`);
    expect(lastMinutes.stories).toMatchObject([{ id: story.id, posts: 6 }]);
    expect((await queue(`&to=${ago(10)}`)).stories).toMatchObject([{ id: story.id, posts: 2 }]);
  });

  it('puts a rising story of many authors above a larger one that one account repeated', async () => {
    const { send, queue } = desk('rank');
    const copies = (count, post) => Array.from({ length: count }, (_, at) => post(at));
    await send(
      ...copies(60, (at) => ({
        id: `ad${at}`,
        author: 'shop',
        text: 'Garden furniture catalogue available online today',
        createdAt: ago(at * 5),
      })),
      ...copies(25, (at) => ({
        id: `fear${at}`,
        author: `user${at}`,
        text: 'Terrified, the dam above Westholt is cracking, run',
      })),
    );
    const { stories } = await queue();
    expect(stories.map(({ posts, nonFactual }) => [posts, nonFactual])).toEqual([
      [25, null],
      [60, null],
    ]);
  });

  it('never gives a verdict itself, to frightening news or to calm', async () => {
    const { send, queue } = desk('tone');
    await send(
      {
        id: 'quake',
        title: 'Horror as earthquake kills hundreds',
        text: 'Terrified families fled screaming into the night.',
      },
      { id: 'calm', title: 'Study finds that the moon is made of chalk', text: 'The report was published on Tuesday.' },
    );
    const { stories } = await queue();
    expect(stories.map(({ status, decision }) => [status, decision])).toEqual([
      ['open', null],
      ['open', null],
    ]);
  });

  it('keeps who did what, and hands the status to new copies but not to denials', async () => {
    const { send, queue, act, detail, exported } = desk('work');
    const old = ago(60 * 24 * 30);
    await send({ id: '1', text: CLAIM, createdAt: old }, { id: '2', text: `Share this: ${CLAIM}`, createdAt: old });
    const [{ id }] = (await queue()).stories;

    expect((await act(id, 'assignment', { by: 'Ada', assignee: 'Bo' })).body).toMatchObject({
      status: 'assigned',
      assignee: 'Bo',
    });
    expect((await queue('&assignee=bo')).total).toBe(1);
    const verdict = { by: 'Bo', verdict: 'false', note: '=Tested, and clean', link: 'https://council.example/water' };
    expect((await act(id, 'verdict', verdict)).status).toBe(201);
    expect(await queue('&status=undecided')).toMatchObject({ total: 0, counts: { open: 0, assigned: 0, decided: 1 } });

    await send(
      { id: 'copy', text: `omg ${CLAIM.toUpperCase()} apparently` },
      { id: 'denial', text: CLAIM.replace('poisoned', 'NOT poisoned') },
      { id: 'check', text: `False: ${CLAIM}` },
    );
    const today = await queue(`&from=${ago(60)}`);
    expect(today.stories).toMatchObject([{ id, posts: 1, lead: { id: 'copy' }, status: 'decided', decision: verdict }]);
    expect(await exported('view=queue')).toContain(`decided,Bo,false,"'=Tested, and clean"`);
    expect(JSON.parse(await exported('view=verdicts&format=jsonl'))).toMatchObject({
      story: id,
      ...verdict,
      text: CLAIM,
    });

    await server.call('DELETE', '/api/v1/posts/work/1');
    await server.call('DELETE', '/api/v1/posts/work/2');
    expect(await exported('view=verdicts')).not.toContain('Eastmere');

    await act(id, 'verdict', { by: 'Ada', verdict: null });
    const { status, history } = await detail(id);
    expect(status).toBe('assigned');
    expect(history).toEqual(
      [{ by: 'Ada', assignee: 'Bo' }, verdict, { by: 'Ada', verdict: null }].map((event) => ({
        ...event,
        at: expect.any(String),
      })),
    );
  });

  it('refuses what it cannot record, and answers an empty range', async () => {
    const { act, queue } = desk('none');
    expect((await act('0123456789abcdef', 'verdict', { by: 'Ada', verdict: 'true' })).status).toBe(404);
    expect((await act('x', 'verdict', { by: ' ', verdict: 'true' })).status).toBe(400);
    expect((await act('x', 'verdict', { by: 'Ada', verdict: 'true', link: 'javascript:alert(1)' })).status).toBe(400);
    expect(await queue()).toMatchObject({ stories: [], total: 0, cutAt: null });
  });
});
