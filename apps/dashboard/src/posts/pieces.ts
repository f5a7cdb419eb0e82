const ADDRESS = /https?:\/\/[^\s<>"]*[^\s<>"'.,;:!?)\]…]/gi;

export interface Piece {
  text: string;
  href?: string;
  marked: boolean;
}

export function isWebAddress(address: string): boolean {
  return /^https?:\/\//i.test(address) && URL.canParse(address);
}

/** X sends these three characters escaped, and its exports keep them so. The result is still only text. */
export function unescaped(text: string): string {
  return text.replaceAll('&lt;', '<').replaceAll('&gt;', '>').replaceAll('&amp;', '&');
}

/** Cuts a text wherever a web address or a highlight starts or ends. */
export function piecesOf(text: string, highlights: [start: number, end: number][] = []): Piece[] {
  const links = [...text.matchAll(ADDRESS)]
    .filter(([href]) => isWebAddress(href))
    .map(({ 0: href, index }) => ({ href: unescaped(href), start: index, end: index + href.length }));
  const cuts = [...new Set([0, text.length, ...highlights.flat(), ...links.flatMap(({ start, end }) => [start, end])])];
  cuts.sort((a, b) => a - b);
  return cuts.slice(0, -1).map((at, index) => ({
    text: unescaped(text.slice(at, cuts[index + 1])),
    href: links.find(({ start, end }) => start <= at && at < end)?.href,
    marked: highlights.some(([start, end]) => start <= at && at < end),
  }));
}
