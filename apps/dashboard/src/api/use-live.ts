import type { Step, Summary, Timeseries } from '#contracts/figures';
import type { LiveFrame } from '#contracts/live';
import type { Status } from '#contracts/status';
import { useEffect, useState } from 'react';
import { TIME_ZONE } from '../ui/format.js';
import { automaticPreset, boundsOf, type Preset, type Range } from '../view/range.js';
import { doubtSession } from './http.js';
import { keepSubscribed } from './live-socket.js';

export const POSTS_PER_FRAME = 100;

/** A range with the figures that the server gave for it. */
export interface Reading {
  range: Range;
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

function withFrame(state: LiveState, frame: LiveFrame, range: Range): LiveState {
  switch (frame.type) {
    case 'snapshot':
    case 'figures': {
      const reading = { range, summary: frame.summary, timeseries: frame.timeseries };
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

/** The figures of a range, kept current. Without a range, it follows the data: see `automaticPreset`. */
export function useLive(chosen: Range | undefined, step: Step | undefined): Live {
  const [automatic, setAutomatic] = useState<Preset>('all');
  const [state, setState] = useState<LiveState>({ connection: 'loading' });
  const [listeners] = useState<Live['listeners']>(() => new Set());
  const rangeKey = JSON.stringify(chosen ?? automatic);
  const isAutomatic = !chosen;

  useEffect(() => {
    const range = JSON.parse(rangeKey) as Range;
    let serverAheadMs = 0;
    setState((before) => (before.connection === 'lost' ? before : { ...before, connection: 'loading' }));

    function onFrame(frame: LiveFrame): void {
      if ('status' in frame) serverAheadMs = Date.parse(frame.status.time) - Date.now();
      if (isAutomatic && 'summary' in frame) {
        const better = automaticPreset(range as Preset, frame.summary, Date.now() + serverAheadMs);
        if (better !== range) return setAutomatic(better);
      }
      setState((before) => withFrame(before, frame, range));
      listeners.forEach((listener) => listener(frame));
    }

    function onLost(): void {
      setState((before) => ({ ...before, connection: 'lost' }));
      // A browser does not tell a refused socket from a server that is down.
      doubtSession();
    }

    // A socket for each range, so that a late frame of one is never taken for another's.
    const subscription = { ...boundsOf(range), step, timeZone: TIME_ZONE, feed: POSTS_PER_FRAME };
    return keepSubscribed({ type: 'subscribe', ...subscription }, { onFrame, onLost });
  }, [rangeKey, isAutomatic, step, listeners]);

  return { ...state, listeners };
}
