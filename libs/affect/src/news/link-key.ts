import { hash } from 'node:crypto';

const TRACKING =
  /^(utm_.*|mc_[ce]id|pk_.*|mtm_.*|at_(medium|campaign|custom\d)|_hs.*|_ga|_gl|(fb|g|d|ms|tw|tt|y)clid|[gw]braid|igsh(id)?|mibextid|mkt_tok|ref|ref_(src|url)|cmp(id)?|ocid|ito|smid|si|feature|share|amp)$/i;
const MIRROR_PREFIX = /^(www|m|mobile|amp)\./;
/** A fragment such as #/story/7 names the page in a single-page app; any other names a place in it. */
const ROUTE = /^#[/!]/;

/** One spelling for every address of a page. A site's front page has none, as it is about nothing in particular. */
export function canonicalLink(link: string): string | undefined {
  const url = URL.parse(link);
  if (url?.protocol !== 'https:' && url?.protocol !== 'http:') return undefined;
  const host = url.host.replace(MIRROR_PREFIX, '');
  const path = url.pathname.replace(/(\/amp)?\/*$/, '');
  if (host === 'twitter.com' || host === 'x.com') return path ? `x.com${path.toLowerCase()}` : undefined;
  const video = host === 'youtu.be' ? path.slice(1) : host === 'youtube.com' && url.searchParams.get('v');
  if (video) return `youtu.be/${video}`;
  const kept = url.search ? [...url.searchParams].filter(([name]) => !TRACKING.test(name)).sort() : [];
  const query = kept.length > 0 ? `?${new URLSearchParams(kept).toString()}` : '';
  const page = path + query + (ROUTE.test(url.hash) ? url.hash : '');
  return page ? host + page : undefined;
}

/** Stands for the first of the links that names a page. */
export function linkKey(links: readonly string[]): number | undefined {
  for (const link of links) {
    const page = canonicalLink(link);
    if (page) return Number.parseInt(hash('sha1', page).slice(0, 13), 16) + 1;
  }
  return undefined;
}
