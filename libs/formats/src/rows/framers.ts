import { MAX_RECORD_CHARS, RECORD_TOO_LONG } from '../limits.js';

/** The text of one record, and the line that it starts on. */
export interface Frame {
  line: number;
  text: string;
  fault?: string;
}

/** Cuts a stream of text into records without parsing them, so that a broken record harms only itself. */
export abstract class Framer {
  protected line = 1;
  private startLine = 1;
  private held = '';
  private frames: Frame[] = [];

  push(text: string): Frame[] {
    this.scan(text);
    return this.frames.splice(0);
  }

  end(): Frame[] {
    this.finish();
    return this.frames.splice(0);
  }

  protected abstract scan(text: string): void;

  protected finish(): void {
    this.close('');
  }

  protected open(): void {
    this.startLine = this.line;
  }

  /** Keeps a part of the open record. Past the limit, the rest is passed over. */
  protected hold(part: string): void {
    if (this.held.length <= MAX_RECORD_CHARS) this.held += part;
  }

  protected close(lastPart: string, fault?: string): void {
    this.hold(lastPart);
    if (this.held.length > MAX_RECORD_CHARS) fault = RECORD_TOO_LONG;
    const text = this.held.trim();
    if (text || fault) this.frames.push({ line: this.startLine, text, fault });
    this.held = '';
  }
}

export class LineFramer extends Framer {
  constructor(private readonly lineEnd: string) {
    super();
  }

  protected scan(text: string): void {
    let start = 0;
    for (let end; (end = text.indexOf(this.lineEnd, start)) >= 0; start = end + 1) {
      this.close(text.slice(start, end));
      this.line++;
      this.open();
    }
    this.hold(text.slice(start));
  }
}

const [NEWLINE, SPACE, QUOTE, COMMA, SEMICOLON, BACKSLASH] = Buffer.from('\n ",;\\');
const [OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('[]{}');

/** The items of a JSON array, or JSON values that follow each other, however they are laid out in lines. */
export class JsonFramer extends Framer {
  private inArray = false;
  private inRecord = false;
  private inString = false;
  private escaped = false;
  private depth = 0;
  private isObject = false;
  /** The last character outside a string that was not a space. */
  private previous = 0;

  protected scan(text: string): void {
    let start = 0;
    for (let at = 0; at < text.length; at++) {
      if (this.inString) {
        at = this.passString(text, at);
        continue;
      }
      const char = text.charCodeAt(at);
      if (char === NEWLINE) this.line++;
      if (char <= SPACE!) continue;
      if (this.inRecord && this.endsBefore(char)) this.closeRecord(text.slice(start, at));
      this.previous = char;
      if (!this.inRecord) {
        if (!this.opensRecord(char)) continue;
        start = at;
      }
      if (char === QUOTE) this.inString = true;
      else if (char === OPEN_OBJECT || char === OPEN_ARRAY) this.depth++;
      else if ((char === CLOSE_OBJECT || char === CLOSE_ARRAY) && --this.depth <= 0) {
        this.closeRecord(text.slice(start, at + 1));
      }
    }
    if (this.inRecord) this.hold(text.slice(start));
  }

  protected override finish(): void {
    if (!this.inRecord) this.open();
    const cutShort = this.inArray || this.depth > 0;
    this.close('', cutShort ? 'malformed JSON: it ends before its closing bracket, so it may be cut short' : undefined);
  }

  /** Gives the place of the string's end. No string goes on past a line's end, which bounds a stray quote's harm. */
  private passString(text: string, at: number): number {
    let escaped = this.escaped;
    for (; at < text.length; at++) {
      const char = text.charCodeAt(at);
      if (char === NEWLINE || (char === QUOTE && !escaped)) {
        this.inString = this.escaped = false;
        if (char === QUOTE) return at;
        this.previous = COMMA!;
        return at - 1;
      }
      escaped = !escaped && char === BACKSLASH;
    }
    this.escaped = escaped;
    return at;
  }

  private endsBefore(char: number): boolean {
    if (this.depth === 0) return char === COMMA || char === CLOSE_ARRAY || char === OPEN_OBJECT;
    // An object cannot hold ",{" or "]" directly, so it has lost its closing brace and the array goes on.
    return (
      this.depth === 1 && this.isObject && (char === CLOSE_ARRAY || (char === OPEN_OBJECT && this.previous === COMMA))
    );
  }

  private opensRecord(char: number): boolean {
    if (char === COMMA || char === SEMICOLON) return false;
    if (char === (this.inArray ? CLOSE_ARRAY : OPEN_ARRAY)) {
      this.inArray = !this.inArray;
      return false;
    }
    this.open();
    this.isObject = char === OPEN_OBJECT;
    return (this.inRecord = true);
  }

  private closeRecord(lastPart: string): void {
    this.close(lastPart);
    this.inRecord = false;
    this.depth = 0;
  }
}

export const lineEndOf = (head: string): string => (head.includes('\r') && !head.includes('\n') ? '\r' : '\n');

/** JSON Lines has whole objects on lines of their own, and does not start as an array or an indented object does. */
export function jsonFramerFor(head: string): Framer {
  const isLines = !/^\s*(\[|\{\s*[\r\n])/.test(head) && /^\{.*\}[ \t]*$/m.test(head);
  return isLines ? new LineFramer(lineEndOf(head)) : new JsonFramer();
}

export async function* framesOf(texts: AsyncIterable<string>, framer: Framer): AsyncIterableIterator<Frame[]> {
  for await (const text of texts) yield framer.push(text);
  yield framer.end();
}
