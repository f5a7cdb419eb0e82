import * as fc from 'fast-check';
import { canonicalLink } from './link-key.js';
import { groupStories } from './stories.js';
import { storyKeysOf } from './story-keys.js';

const CLAIM = 'Tap water in Eastmere poisoned by leaking chemical tanker';
const OTHER = 'Harbour bridge closed after inspectors find deep cracks';

function member({ name, parent, ...post }) {
  const links = post.text?.match(/https?:\S+/g);
  const keys = storyKeysOf({ kind: post.title ? 'news' : 'post', text: '', links, ...post });
  return { name, parent, isNews: Boolean(post.title), ...keys };
}

/** Each story as the places of its posts. */
function grouped(posts, cases = []) {
  const members = posts.map((post, at) =>
    member({ name: String(at), ...(typeof post === 'string' ? { text: post } : post) }),
  );
  return groupStories(members, cases).map((story) => story.posts.map(({ name }) => name).join(''));
}

describe('links', () => {
  it.each([
    ['http://www.news.example/a/?utm_source=x&fbclid=1#top', 'https://news.example/a'],
    ['https://m.news.example/a/amp?b=2&a=1', 'https://NEWS.example/a?a=1&b=2'],
    ['https://youtu.be/abc?si=1', 'https://www.youtube.com/watch?v=abc&t=5'],
    ['https://twitter.com/Wren/status/1?s=20', 'https://x.com/wren/status/1'],
  ])('takes %s for %s', (one, other) => {
    expect(canonicalLink(one)).toBeDefined();
    expect(canonicalLink(one)).toBe(canonicalLink(other));
  });

  it('keeps pages apart, and has no key for a front page', () => {
    const pages = ['?id=1', '?id=2', '#/story/1', '#/story/2', 'A', 'a'].map((end) => `https://news.example/${end}`);
    expect(new Set(pages.map(canonicalLink)).size).toBe(pages.length);
    expect(
      ['https://news.example/?utm_medium=x', 'mailto:a@b.example', 'nonsense'].map(canonicalLink).filter(Boolean),
    ).toEqual([]);
  });
});

describe('stories', () => {
  it.each([
    `RT @wren: ${CLAIM} https://t.example/1`,
    `BREAKING!!! ${CLAIM.toUpperCase()} 😱 #eastmere`,
    `Can’t believe this. ${CLAIM}`,
    CLAIM.replace('leaking', 'crashed'),
    CLAIM.replace('water', 'ｗａｔｅｒ'),
  ])('takes %s for a copy', (copy) => expect(grouped([CLAIM, OTHER, copy])).toEqual(['02']));

  it.each([
    CLAIM.replace('poisoned', 'wasn’t poisoned'),
    `Hoax: ${CLAIM}`,
    'Tap water in Eastmere tastes of chlorine today',
  ])('does not take %s for a copy', (text) => expect(grouped([CLAIM, text])).toEqual([]));

  it.each(['https://shop.example/sale', '@wren @robin', 'Thank you so much, have a great day!', '😂😂😂', ''])(
    'makes no story of "%s", even with replies',
    (text) => expect(grouped([text, text, { text: 'thanks', parent: '0' }])).toEqual([]),
  );

  it('always finds a copy with one word changed and one added', async () => {
    const words = fc.uniqueArray(fc.stringMatching(/^q[a-z]{5}$/), { minLength: 9, maxLength: 60 });
    await fc.assert(
      fc.property(words, (all) => grouped([all.slice(0, -2).join(' '), all.slice(1).join(' ')]).join() === '01'),
    );
  });

  it('joins by link and by words, with replies that come before their parent or run in a circle', () => {
    const posts = [
      { text: 'oh no', parent: '1' },
      { text: 'scary', parent: '3' },
      'Read https://siren.example/water',
      `${CLAIM} https://siren.example/water`,
      CLAIM,
      { text: 'hen', parent: '6' },
      { text: 'egg', parent: '5' },
    ];
    expect(grouped(posts)).toEqual(['01234']);
  });

  it('keeps a fact check apart from the article that it cites, whatever posts do with both', () => {
    const posts = [
      { title: CLAIM, url: 'https://siren.example/water' },
      {
        title: 'Tests show clean supply, says the council',
        text: 'See https://siren.example/water',
        url: 'https://check.example/1',
      },
      `${CLAIM} https://check.example/1`,
      { text: 'https://check.example/1', parent: '0' },
    ];
    expect(grouped(posts)).toEqual(['0', '123']);
  });

  it('joins articles that have one body under two headlines, and a link card with its article', () => {
    const text = Array.from({ length: 200 }, (_, at) => `word${at}`).join(' ');
    const card = {
      title: 'Look at this',
      url: 'https://bsky.app/profile/wren/post/1',
      links: ['https://siren.example/a'],
    };
    const posts = [
      { title: CLAIM, text, url: 'https://siren.example/a' },
      { title: OTHER, text: `${text} more words` },
      card,
    ];
    expect(grouped(posts)).toEqual(['012']);
  });

  it('never joins two cases', () => {
    const link = 'https://siren.example/bridge';
    const cases = [CLAIM, `${OTHER} ${link}`].map((text, at) => ({ id: `case${at}`, posts: [member({ text })] }));
    expect(grouped([CLAIM, OTHER, { title: CLAIM, url: link }], cases)).toEqual(['0', '12']);
  });
});
