import { piecesOf } from './pieces.js';

it('marks highlights and links web addresses, and shows escaped characters as they were typed', () => {
  expect(piecesOf('Tea &amp; cake (https://a.example/?x=1&amp;y=2), ftp://b.example', [[10, 14]])).toEqual([
    { text: 'Tea & ', marked: false },
    { text: 'cake', marked: true },
    { text: ' (', marked: false },
    { text: 'https://a.example/?x=1&y=2', href: 'https://a.example/?x=1&y=2', marked: false },
    { text: '), ftp://b.example', marked: false },
  ]);
});
