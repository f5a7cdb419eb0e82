import type { ShownPost } from '#contracts/queries';
import { useId, type ReactNode } from 'react';
import { Failure } from '../ui/panels.js';
import { useExplained } from './use-explained.js';
import { WordPushes } from './word-pushes.js';

export function PostWords({ post: { title, text, lang, model } }: { post: ShownPost }): ReactNode {
  const { result: score, error } = useExplained(title ? `${title}\n${text}` : text, lang);
  const headingId = useId();
  return (
    <div className="stack" role="group" aria-labelledby={headingId}>
      <h4 id={headingId}>{score?.emotion ? `Why the model says ${score.emotion}` : 'The words behind the score'}</h4>
      <Failure message={error} />
      {!score && !error && <p className="hint">Weighing the words…</p>}
      {score && score.model !== model && (
        <p className="hint warning-text">
          This is how {score.model} reads it now. The stored score is from {model}, until the post is rescored.
        </p>
      )}
      {score?.explanation && <WordPushes explanation={score.explanation} />}
    </div>
  );
}
