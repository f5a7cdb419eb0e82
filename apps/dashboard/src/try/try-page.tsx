import type { ScoreAnswer } from '#contracts/score';
import { useEffect, useState, type ReactNode } from 'react';
import { request } from '../api/http.js';
import { useSettled } from '../api/use-resource.js';
import { useTask } from '../api/use-task.js';
import { labelOf } from '../ui/categories.js';
import { Card, Empty, Failure, PageHeading } from '../ui/panels.js';
import { ScoreTable } from '../ui/score-table.js';

export function TryPage(): ReactNode {
  const [text, setText] = useState('');
  const { run, result, error } = useTask<ScoreAnswer>();
  const score = text ? result?.scores[0] : undefined;

  const settled = useSettled(text);

  useEffect(() => {
    if (settled) run(() => request('/score', { method: 'POST', json: { texts: [settled] } }));
  }, [settled, run]);

  return (
    <div className="narrow-page">
      <PageHeading title="Try a text" hint="See how the model reads a post. Nothing typed here is stored." />
      <div className="columns">
        <Card title="Your text">
          <textarea
            aria-label="Text to score"
            rows={7}
            dir="auto"
            placeholder="Type or paste a post"
            value={text}
            onChange={({ target }) => setText(target.value)}
          />
        </Card>
        <Card title="Score" hint={score?.emotion && `Leading emotion: ${labelOf(score.emotion)}`}>
          <Failure message={error} />
          {score ? <ScoreTable score={score} /> : <Empty title="Scores appear as you type" />}
        </Card>
      </div>
    </div>
  );
}
