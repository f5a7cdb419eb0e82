import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { FORMAT_VERSION } from '#affect/model/manifest';
import { NEWS_FORMAT_VERSION } from '#affect/news/news-model';
import { packageManifest, packagePath } from '#platform/package-path';
import { OTHER_VARIABLES, PREFIX, variableOf } from '#platform/settings/names';
import { settingsSchema } from '#platform/settings/settings';
import { FORMAT } from '#store/format';
import { commandLine, PAGES } from './manual.js';

const KEYS = Object.keys(settingsSchema.shape);
const MANUAL = PAGES.map(({ text }) => text).join('\n');
const SPANS = PAGES.flatMap(({ spans }) => spans);
const program = commandLine();

const pageAt = (path) => PAGES.find((page) => page.path === path);
const flagsOf = (command) => [...command.options.map(({ long }) => long), ...command.commands.flatMap(flagsOf)];
/** Each of a page's `items` that `holds` is false for, with the page's name. */
const failing = (items, holds) =>
  PAGES.flatMap((page) => items(page).flatMap((item) => (holds(item, page) ? [] : `${page.path}: ${item}`)));

it('links only to files and headings that exist', () => {
  const local = ({ links }) => links.filter((link) => !/^https?:/.test(link));
  const leadsSomewhere = (link, { path }) => {
    const [file, anchor] = link.split('#');
    const target = file ? join(dirname(path), file) : path;
    return existsSync(packagePath(target)) && (!anchor || pageAt(target)?.anchors.includes(anchor));
  };
  expect(failing(local, leadsSomewhere)).toEqual([]);
});

it('names only paths of the project that exist', () => {
  const paths = ({ spans }) =>
    spans.filter((span) => /^(apps|bench|deploy|docs|libs|models|scripts|teacher|test)\/[\w./-]*$/.test(span));
  expect(failing(paths, (path) => existsSync(packagePath(path)))).toEqual([]);
});

it('leads from the README to every page', () => {
  const pages = PAGES.map(({ path }) => path).filter((path) => /^docs\/[^/]+$/.test(path));
  const linked = pageAt('README.md').links.map((link) => link.split('#')[0]);
  expect(pages.filter((path) => !linked.includes(path))).toEqual([]);
});

it('names only commands and flags that exist', () => {
  const mentions = ({ spans }) => spans.filter((span) => /^(moodwire [a-z]|--[a-z])/.test(span));
  const exists = (span, { path }) => {
    const [first, name] = span.split(' ');
    // The flags on that page are npm's.
    if (first !== 'moodwire' && path === 'docs/install.md') return true;
    const command = first === 'moodwire' ? program.commands.find((known) => known.name() === name) : program;
    return command && (span.match(/--[a-z-]+/g) ?? []).every((flag) => ['--help', ...flagsOf(command)].includes(flag));
  };
  expect(failing(mentions, exists)).toEqual([]);
});

it('describes every command', () => {
  expect(
    program.commands.map((command) => command.name()).filter((name) => !MANUAL.includes(`moodwire ${name}`)),
  ).toEqual([]);
});

it('describes every setting, and names no other variable', () => {
  const variables = ({ text }) => text.match(/\bMOODWIRE_(?!TEST_|BENCH_)[A-Z_]*[A-Z]\b/g) ?? [];
  // A long table leaves the prefix out.
  const named = [...PAGES.flatMap(variables), ...SPANS.map((span) => PREFIX + span)];
  expect(KEYS.filter((key) => !SPANS.includes(key) && !named.includes(variableOf(key)))).toEqual([]);
  expect(OTHER_VARIABLES.filter((name) => !named.includes(name))).toEqual([]);
  expect(failing(variables, (name) => [...KEYS.map(variableOf), ...OTHER_VARIABLES].includes(name))).toEqual([]);
});

it('never sends a reader to the registry for a name that is not ours there', () => {
  expect(MANUAL).not.toMatch(/\b(npx|npm (install|i|exec))( -\S+)* moodwire(@\S+)?[\s`]/);
});

it('gives this release and its formats in the changelog', () => {
  const [, latest] = readFileSync(packagePath('CHANGELOG.md'), 'utf8').split(/^## /m);
  expect(latest.split(/\s/)[0]).toBe(packageManifest().version);
  const formats = [...latest.matchAll(/^\|[^|]+\| (\d+) \|/gm)].map(([, format]) => Number(format));
  expect(formats).toEqual([FORMAT, FORMAT_VERSION, NEWS_FORMAT_VERSION]);
});
