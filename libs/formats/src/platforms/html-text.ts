import { compile, type FormatCallback } from 'html-to-text';
import { isWebAddress } from './payload.js';

export interface HtmlText {
  text: string;
  /** Where its links lead, mentions and hashtags aside. */
  links: string[];
}

const link: FormatCallback = (element, walk, builder) => {
  const { href, class: classes = '', rel = '' } = (element.attribs ?? {}) as Record<string, string | undefined>;
  const { links } = (builder as unknown as { metadata: Pick<HtmlText, 'links'> }).metadata;
  if (isWebAddress(href) && !/\b(mention|hashtag|tag)\b/.test(`${classes} ${rel}`)) links.push(href);
  walk(element.children, builder);
};

const formatted = (format: string, selectors: string): { selector: string; format: string }[] =>
  selectors.split(' ').map((selector) => ({ selector, format }));

const convert = compile({
  wordwrap: false,
  limits: { maxDepth: 100 },
  formatters: { link },
  selectors: [
    ...formatted('link', 'a'),
    // Mastodon adds a `quote-inline` line for clients that cannot show quotes.
    ...formatted('skip', 'img hr script style .quote-inline'),
    ...formatted('block', 'h1 h2 h3 h4 h5 h6 blockquote ul ol li td th'),
  ],
}) as (html: string, metadata: Pick<HtmlText, 'links'>) => string;

export function htmlText(html: string): HtmlText {
  const links: string[] = [];
  return { text: convert(html, { links }).trim(), links };
}
