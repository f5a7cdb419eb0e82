import type { NewsScore } from '#contracts/score';
import type { RankReason, StoryEvent, StoryFigures, Verdict } from '#contracts/triage';
import { countOf, formatCount, formatDuration, formatScore } from '../ui/format.js';

export const VERDICT_LABELS: Record<Verdict, string> = {
  false: 'False',
  misleading: 'Misleading',
  true: 'True',
  unproven: 'Unproven',
  'no-claim': 'No claim to check',
};

export const SIGNAL_LABELS: Record<RankReason['signal'], string> = {
  growth: 'Growth',
  authors: 'Authors',
  charge: 'Emotional charge',
  news: 'News tone',
};

export function describeSignal(signal: RankReason['signal'], story: StoryFigures, periodMs: number): string {
  const { posts, authors, recent, before, charge, nonFactual } = story;
  switch (signal) {
    case 'growth':
      return `${countOf(recent, 'post')} in the last ${formatDuration(periodMs)}, after ${formatCount(before)}`;
    case 'authors':
      return `${authors ? countOf(authors, 'author') : 'No author is named'} for ${countOf(posts, 'post')}`;
    case 'charge':
      return `Anger, disgust, fear or surprise at ${formatScore(charge!)} on average`;
    case 'news':
      return `${formatScore(nonFactual!)}, where 0.50 says nothing either way`;
  }
}

export function describeFeature({ feature, level }: NewsScore['reasons'][number]): string {
  const [part = '', name] = feature.replace('neutral', 'neutrality').split('.');
  const high = level === 'high';
  const phrases: Record<string, string> = {
    headline: `${level} ${name} in the headline`,
    body: `${level} ${name} in the body`,
    spread: `${name} that ${high ? 'swings' : 'is even'} across sentences`,
    peak: `${level} peaks of ${name}`,
    gap: `headline and body ${high ? 'far apart' : 'close'} in ${name}`,
  };
  return phrases[part] ?? feature;
}

export function describeEvent(event: StoryEvent): string {
  if ('verdict' in event) return event.verdict ? `judged it: ${VERDICT_LABELS[event.verdict]}` : 'reopened it';
  if (!event.assignee) return 'released it';
  return event.assignee === event.by ? 'took it' : `assigned it to ${event.assignee}`;
}
