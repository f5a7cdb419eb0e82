import { useEffect, type ReactNode } from 'react';
import { attempt, changed, showReceipt, useReceipt } from '../api/changes.js';
import { Icon } from '../ui/icon.js';

const SHOWN_MS = 6000;

export function Toast(): ReactNode {
  const receipt = useReceipt();
  const undo = receipt?.undo;

  // One that asks for attention stays until it is closed.
  useEffect(() => {
    if (!receipt || receipt.failed || receipt.undo) return;
    const timer = setTimeout(() => showReceipt(undefined), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [receipt]);

  return (
    <div role="status" className="no-print">
      {receipt && (
        <div className="toast">
          {receipt.failed && <Icon name="warning" />}
          <p>{receipt.message}</p>
          {undo && (
            <button
              className="link"
              onClick={() => {
                showReceipt(undefined);
                attempt(undo().then(() => changed({ message: 'Undone.' })));
              }}
            >
              Undo
            </button>
          )}
          <button aria-label="Dismiss" onClick={() => showReceipt(undefined)}>
            <Icon name="close" />
          </button>
        </div>
      )}
    </div>
  );
}
