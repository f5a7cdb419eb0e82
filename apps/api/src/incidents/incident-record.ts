import type { BasicEmotion } from '#contracts/emotions';
import { ALL_POSTS_ID } from '#contracts/alert-terms';
import type { Backtest, Incident, Signal } from '#contracts/incidents';
import type { Answered } from '#store/incidents.repository';
import { MINUTE_MS } from './detector/tally.js';
import { type Episode, type Evidence, gravityOf, hasEnded } from './detector/watch.js';

/** An incident as it is stored. */
export interface IncidentRecord {
  id: string;
  kind: Incident['kind'];
  subject: string;
  name: string;
  episode: Episode;
  /** What is wrong with a source. */
  fault?: string;
}

const iso = (ms: number): string => new Date(ms).toISOString();
export const counted = (count: number): string => Math.round(count).toLocaleString('en');
const roughly = (count: number): string => (count < 1 ? 'less than 1' : counted(count));
export const percent = (share: number): string => `${Math.round(share * 100)}%`;
export const levelOf = ({ turns }: Episode): number => turns.filter(({ type }) => type !== 'resolved').length;

function lengthOf({ from, to }: Evidence): string {
  const minutes = Math.round((to - from) / MINUTE_MS);
  if (minutes >= 120) return `${Math.round(minutes / 30) / 2} hours`;
  return minutes > 1 ? `${minutes} minutes` : 'a minute';
}

function sentenceOf(evidence: Evidence): string {
  const { measure, observed, expected, scored, fixed } = evidence;
  const isVolume = measure === 'posts';
  const seen = isVolume
    ? `Volume: ${counted(observed)} posts in ${lengthOf(evidence)}`
    : `${percent(observed / scored)} ${measure} among ${counted(scored)} posts in ${lengthOf(evidence)}`;
  const usual =
    expected === null ? '' : `, against ${isVolume ? roughly(expected) : percent(expected / scored)} expected`;
  return `${seen}${usual}${fixed ? ': past a fixed threshold' : ''}.`;
}

function signalOf({ strength: _, from, to, expected, ...counts }: Evidence): Signal {
  return { ...counts, from: iso(from), to: iso(to), expected: expected && Math.round(expected * 100) / 100 };
}

function historyOf({ turns }: Episode): Incident['history'] {
  return turns.map(({ type, at, evidence }) => ({ type, at: iso(at), signals: evidence.map(signalOf) }));
}

/** An episode is named after the first emotion that rose, unless an escalation brought a graver one. */
export function describeEpisode(episode: Episode, name: string): Backtest['incidents'][number] {
  const leads = episode.turns.flatMap(({ evidence }) => evidence.slice(0, 1));
  const named = leads.reduce((best, lead) => (gravityOf(lead) > gravityOf(best) ? lead : best));
  const emotion: BasicEmotion | undefined = named.measure === 'posts' ? undefined : named.measure;
  const { evidence } = episode.turns.findLast((turn) => turn.evidence.length > 0)!;
  return {
    from: iso(episode.from),
    to: iso(episode.to),
    history: historyOf(episode),
    emotion,
    title: `${name}: ${emotion ?? 'volume'} is up`,
    summary: evidence.map(sentenceOf).join(' '),
  };
}

function describeOutage({ episode, name, fault }: IncidentRecord): Backtest['incidents'][number] {
  const [from, to] = [iso(episode.from), iso(episode.to)];
  return { from, to, history: historyOf(episode), title: `${name}: silent or behind`, summary: fault! };
}

/** An answer holds for the level that it was given at, so an escalation opens the incident again. */
export function incidentOf(record: Answered<IncidentRecord>): Incident {
  const { id, kind, subject, name, episode, answers } = record;
  const described = kind === 'source' ? describeOutage(record) : describeEpisode(episode, name);
  const level = levelOf(episode);
  const given = answers.filter((answer) => answer.level === level).map(({ type }) => type);
  const history = [
    ...described.history.filter(({ type }) => type !== 'resolved' || !given.includes(type)),
    ...answers.map(({ type, at }) => ({ type, at: iso(at), signals: [] })),
  ];
  return {
    id,
    kind,
    name,
    monitor: kind === 'monitor' && subject !== ALL_POSTS_ID ? subject : undefined,
    status: hasEnded(episode) || given.includes('resolved') ? 'resolved' : (given[0] ?? 'open'),
    level,
    ...described,
    history: history.sort((a, b) => a.at.localeCompare(b.at)),
  };
}
