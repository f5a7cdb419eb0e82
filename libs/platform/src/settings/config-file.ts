import { readFileSync } from 'node:fs';
import { LineCounter, parseDocument } from 'yaml';
import { messageOf, UserError } from '../user-error.js';

const QUOTING = 'a value with special characters needs quotes';

/** The parser's own messages can quote a value, which may be a secret, so only the kind of fault is named. */
function parse(text: string): unknown {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { prettyErrors: false, lineCounter, logLevel: 'error' });
  const [fault] = [...document.errors, ...document.warnings];
  if (fault) {
    const kind = fault.code.toLowerCase().replaceAll('_', ' ');
    const advice = /indent|duplicate/.test(kind) ? '' : `; ${QUOTING}`;
    throw new Error(`line ${lineCounter.linePos(fault.pos[0]).line}: ${kind}${advice}`);
  }
  try {
    return document.toJS();
  } catch {
    throw new Error(`a value begins with *; ${QUOTING}`);
  }
}

export function readConfig(path: string): Record<string, unknown> {
  let config: unknown;
  try {
    config = parse(readFileSync(path, 'utf8')) ?? {};
  } catch (error) {
    throw new UserError(`cannot read the config file ${path}: ${messageOf(error)}`);
  }
  if (typeof config !== 'object' || Array.isArray(config)) {
    throw new UserError(`the config file ${path} must hold lines of the form "key: value"`);
  }
  return config as Record<string, unknown>;
}
