import { useState, type ReactNode } from 'react';
import { useSettled } from '../api/use-resource.js';
import { labelOf } from '../ui/categories.js';
import { Card, Empty, Failure, PageHeading } from '../ui/panels.js';
import { ScoreTable } from '../ui/score-table.js';
import { useExplained } from '../words/use-explained.js';
import { WordPushes } from '../words/word-pushes.js';

export function TryPage(): ReactNode {
  const [text, setText] = useState('');
  const { result, error } = useExplained(useSettled(text));
  const score = text ? result : undefined;
  return (
    <div className="narrow-page">
      <PageHeading title="Try a text" hint="See how the model reads a post. Nothing typed here is stored." />
      <Card title="Your text">
        <textarea
          aria-label="Text to score"
          rows={3}
          dir="auto"
          placeholder="Type or paste a post"
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
      </Card>
      <div className="columns">
        <Card title="Score" hint={score?.emotion && `Leading emotion: ${labelOf(score.emotion)}`}>
          <Failure message={error} />
          {score ? <ScoreTable score={score} /> : <Empty title="Scores appear as you type" />}
        </Card>
        {score?.explanation && (
          <Card title="The words behind it">
            <WordPushes explanation={score.explanation} />
          </Card>
        )}
      </div>
    </div>
  );
}
