import { automaticPreset } from './range.js';
import { formatView, parseView } from './view.js';

describe('the view in the address', () => {
  it.each([
    '',
    '?page=data',
    '?page=compare&monitor=m1&q=%22lost+bag%22+OR+%23fail&by=brand',
    '?field=region&value=',
    '?range=24h&step=1h&measure=count&show=anger',
    '?from=2015-02-17T00:00:00.000Z&to=2015-02-25T00:00:00.000Z&show=unsupported-language',
    '?range=all&postsFrom=2015-02-17T10:00:00.000Z&postsTo=2015-02-17T11:00:00.000Z',
  ])('keeps "%s" through a round trip', (search) => {
    expect(formatView(parseView(search))).toBe(search);
  });

  it.each([
    '?page=nowhere',
    '?range=constructor&step=2h&show=envy',
    '?from=soon&to=later',
    '?from=2016-01-01&to=2015-01-01',
  ])('takes "%s" for the default view', (search) => expect(parseView(search)).toEqual(parseView('')));
});

describe('the range that is chosen when the address names none', () => {
  const now = Date.UTC(2027, 0, 2);
  const ago = (minutes) => new Date(now - minutes * 60_000).toISOString();

  it.each([
    ['posts have only begun to arrive', 'all', { posts: 5, first: ago(2), last: ago(0) }, '15m'],
    ['posts are arriving', 'all', { posts: 5, first: ago(900), last: ago(1) }, '1h'],
    ['all posts are old', 'all', { posts: 5, first: ago(9000), last: ago(900) }, 'all'],
    ['posts are dated in the future', 'all', { posts: 5, first: ago(-900), last: ago(-900) }, 'all'],
    ['the live window has gone quiet', '1h', { posts: 5, first: ago(50), last: ago(40) }, '1h'],
    ['the live window has emptied', '1h', { posts: 0, first: null, last: null }, 'all'],
  ])('when %s', (_, current, summary, expected) => {
    expect(automaticPreset(current, summary, now)).toBe(expected);
  });
});
