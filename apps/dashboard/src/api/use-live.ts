import type { Step, Summary, Timeseries } from '#contracts/figures';
import type { LiveFrame } from '#contracts/live';
import type { Filter } from '#contracts/queries';
import type { Status } from '#contracts/status';
import { useEffect, useState } from 'react';
import { linesOf } from '../charts/layout.js';
import { stepForMeans } from '../charts/step-for-means.js';
import { TIME_ZONE } from '../ui/format.js';
import { automaticPreset, boundsOf, type Preset, type Range } from '../view/range.js';
import { filterOf, type View } from '../view/view.js';
import { useRevision } from './changes.js';
import { doubtSession } from './http.js';
import { keepSubscribed } from './live-socket.js';

export const POSTS_PER_FRAME = 100;

/** A range and a filter, with the figures that the server gave for them. */
export interface Reading {
  range: Range;
  filter: Filter;
  summary: Summary;
  timeseries: Timeseries;
}

interface LiveState {
  /** `loading` keeps the reading of the range before, until the new one arrives. */
  connection: 'loading' | 'open' | 'lost';
  reading?: Reading;
  status?: Status;
  error?: string;
}

export interface Live extends LiveState {
  /** Hears every frame as it arrives. */
  listeners: Set<(frame: LiveFrame) => void>;
}

type Question = Pick<Reading, 'range' | 'filter'>;

function withFrame(state: LiveState, frame: LiveFrame, question: Question): LiveState {
  switch (frame.type) {
    case 'snapshot':
    case 'figures': {
      const reading = { ...question, summary: frame.summary, timeseries: frame.timeseries };
      return { connection: 'open', reading, status: 'status' in frame ? frame.status : state.status };
    }
    case 'status':
      return { ...state, status: frame.status };
    case 'error':
      return { connection: 'open', status: state.status, error: frame.message };
    default:
      return state;
  }
}

/** The figures of a view, kept current. Without a range, it follows the data: see `automaticPreset`. */
export function useLive(view: View): Live {
  const { range: chosen } = view;
  const revision = useRevision();
  const [automatic, setAutomatic] = useState<Preset>('all');
  const [state, setState] = useState<LiveState>({ connection: 'loading' });
  const [listeners] = useState<Live['listeners']>(() => new Set());
  const questionKey = JSON.stringify({ range: chosen ?? automatic, filter: filterOf(view) });
  const isAutomatic = !chosen;
  const [forMeans, setForMeans] = useState<{ questionKey: string; step?: Step }>();
  const drawsMeans = linesOf(view).length > 0 && forMeans?.questionKey === questionKey;
  const step = view.step ?? (drawsMeans ? forMeans.step : undefined);

  useEffect(() => {
    const question = JSON.parse(questionKey) as Question;
    const { range, filter } = question;
    let serverAheadMs = 0;
    setState((before) => (before.connection === 'lost' ? before : { ...before, connection: 'loading' }));

    function onFrame(frame: LiveFrame): void {
      if ('status' in frame) serverAheadMs = Date.parse(frame.status.time) - Date.now();
      if (isAutomatic && 'summary' in frame) {
        const better = automaticPreset(range as Preset, frame.summary, Date.now() + serverAheadMs);
        if (better !== range) return setAutomatic(better);
      }
      if (!step && frame.type === 'snapshot') setForMeans({ questionKey, step: stepForMeans(frame.timeseries) });
      setState((before) => withFrame(before, frame, question));
      listeners.forEach((listener) => listener(frame));
    }

    function onLost(): void {
      setState((before) => ({ ...before, connection: 'lost' }));
      // A browser does not tell a refused socket from a server that is down.
      doubtSession();
    }

    // A socket for each question, so that a late frame of one is never taken for another's.
    const subscription = { ...boundsOf(range), ...filter, step, timeZone: TIME_ZONE, feed: POSTS_PER_FRAME };
    return keepSubscribed({ type: 'subscribe', ...subscription }, { onFrame, onLost });
  }, [questionKey, isAutomatic, step, revision, listeners]);

  return { ...state, listeners };
}
