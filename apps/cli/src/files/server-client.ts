import { Option } from 'commander';
import { setTimeout as sleep } from 'node:timers/promises';
import { printable } from '#formats/printable';
import { messageOf, UserError } from '#platform/user-error';

const BUSY = 429;
const UNAVAILABLE = 503;
/** A busy server is making progress and is waited for without end; one whose store or broker is away is not. */
const LONGEST_OUTAGE_MS = 120_000;
const LONGEST_PAUSE_MS = 5000;

export const urlOption = (): Option => new Option('--url <server>', 'the server').default('http://127.0.0.1:4100');

export class ServerGoneError extends UserError {}

/** Calls a server's API, with the token in MOODWIRE_TOKEN. */
export class ServerClient {
  private readonly base: URL;
  private readonly headers: Record<string, string> = {};

  constructor(url: string, token = process.env.MOODWIRE_TOKEN?.trim()) {
    const base = URL.parse(`${url.includes('://') ? '' : 'http://'}${url.replace(/\/*$/, '/')}`);
    if (!base || !/^https?:$/.test(base.protocol) || base.username || base.password) {
      throw new UserError('--url must be an address such as http://127.0.0.1:4100; a token goes in MOODWIRE_TOKEN');
    }
    if (token && /[^!-~]/.test(token)) throw new UserError('MOODWIRE_TOKEN holds a space or a character outside ASCII');
    if (token) this.headers.authorization = `Bearer ${token}`;
    this.base = base;
  }

  /** `path` follows /api/v1/. Every route is safe to repeat, so a busy or unavailable server is asked again. */
  async call<Answer>(method: string, path: string, body?: unknown): Promise<Answer> {
    const json = body === undefined ? undefined : JSON.stringify(body);
    for (let pauseMs = 100, availableAt = Date.now(); ; pauseMs = Math.min(2 * pauseMs, LONGEST_PAUSE_MS)) {
      const { status, text } = await this.send(method, path, json);
      if (status === BUSY) availableAt = Date.now();
      const retry = status === BUSY || (status === UNAVAILABLE && Date.now() - availableAt < LONGEST_OUTAGE_MS);
      if (!retry) return this.read(status, text) as Answer;
      await sleep(pauseMs);
    }
  }

  /** The bytes of a GET's answer, as they come. */
  async *download(path: string): AsyncIterable<Uint8Array> {
    const response = await this.request('GET', path).catch((error: unknown) => this.gone(error));
    if (response.status !== 200) this.read(response.status, await response.text());
    try {
      yield* response.body ?? [];
    } catch {
      throw new ServerGoneError(`${this.base.origin} broke its answer off; its log says why`);
    }
  }

  private async send(method: string, path: string, body?: string): Promise<{ status: number; text: string }> {
    try {
      const response = await this.request(method, path, body);
      return { status: response.status, text: await response.text() };
    } catch (error) {
      return this.gone(error);
    }
  }

  private request(method: string, path: string, body?: string): Promise<Response> {
    const headers = body === undefined ? this.headers : { ...this.headers, 'content-type': 'application/json' };
    return fetch(new URL(`api/v1/${path}`, this.base), { method, headers, body, redirect: 'manual' });
  }

  private gone(error: unknown): never {
    const cause = (error as Error).cause as NodeJS.ErrnoException | undefined;
    const detail = cause?.code ?? messageOf(cause ?? error);
    throw new ServerGoneError(`no answer from ${this.base.origin} (${detail}); is \`moodwire serve\` running there?`);
  }

  private read(status: number, text: string): unknown {
    let answer: { message?: unknown } | null;
    try {
      answer = JSON.parse(text || '{}') as typeof answer;
    } catch {
      throw new UserError(`${this.base.origin} answered ${status}, and not as a Moodwire server does`);
    }
    if (status < 300) return answer;
    const hint = status === 401 || status === 403 ? " (put an analyst's token in MOODWIRE_TOKEN)" : '';
    throw new UserError(
      printable(`the server answered ${status}: ${String(answer?.message ?? 'no reason given')}${hint}`),
    );
  }
}
