import { useCallback, useRef, useState } from 'react';
import { messageOf } from './http.js';

export interface TaskState<Result> {
  busy: boolean;
  result?: Result;
  error?: string;
  /** The server's whole answer, where it refused. */
  cause?: unknown;
}

export interface Task<Result> extends TaskState<Result> {
  run: (work: () => Promise<Result>) => void;
}

/** The state of the latest run of some request. The result before stays while the next one is on its way. */
export function useTask<Result>(): Task<Result> {
  const [state, setState] = useState<TaskState<Result>>({ busy: false });
  const latestRun = useRef(0);
  const run = useCallback((work: () => Promise<Result>) => {
    const thisRun = ++latestRun.current;
    const settle = (outcome: Partial<TaskState<Result>>): void => {
      if (thisRun === latestRun.current) setState({ busy: false, ...outcome });
    };
    setState(({ result }) => ({ busy: true, result }));
    work().then(
      (result) => settle({ result }),
      (error) => settle({ error: messageOf(error), cause: (error as Error).cause }),
    );
  }, []);
  return { ...state, run };
}
