import type { ExplainedScore, ScoreAnswer, ScoreRequest } from '#contracts/score';
import { useEffect } from 'react';
import { request } from '../api/http.js';
import { useTask, type TaskState } from '../api/use-task.js';

/** A text's score by the model in use, with the words that drove it. An empty text is not sent. */
export function useExplained(text: string, lang?: string): TaskState<ExplainedScore | undefined> {
  const { run, ...state } = useTask<ExplainedScore | undefined>();
  useEffect(() => {
    const json: ScoreRequest = { texts: [text], lang, explain: true };
    run(async () => (text ? (await request<ScoreAnswer>('/score', { method: 'POST', json })).scores[0] : undefined));
  }, [run, text, lang]);
  return state;
}
