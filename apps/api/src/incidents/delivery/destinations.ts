import { createHmac, hash } from 'node:crypto';
import type { AlertSettings } from '#platform/settings/alert-settings';
import { UserError } from '#platform/user-error';
import { type Message, shortened } from './message.js';

const TIMEOUT_MS = 20_000;
const SLACK_MOST_CHARACTERS = 3000;
const SLACK_MOST_PARAGRAPHS = 45;

export interface Destination {
  /** Stands for the address in the store, which never holds one. */
  id: string;
  name: string;
  send(noticeId: string, message: Message, signal: AbortSignal): Promise<Failure | undefined>;
}

export interface Failure {
  /** Never quotes the address or the answer. */
  fault: string;
  /** `refused`: this message will never be taken. `gone`: no message will. */
  kind: 'passing' | 'refused' | 'gone';
  /** The destination wants nothing at all before this time. */
  quietUntil?: number;
}

interface Request {
  body: string;
  headers?: Record<string, string>;
}

/** Standard Webhooks: one signature for each secret, so that they can be rotated. */
function signedRequest(id: string, { type, timestamp, data }: Message, secrets: string[]): Request {
  const body = JSON.stringify({ type, timestamp, data });
  const sentAt = String(Math.floor(Date.now() / 1000));
  const signatures = secrets.map((secret) => {
    const key = Buffer.from(secret.slice('whsec_'.length), 'base64');
    return `v1,${createHmac('sha256', key).update(`${id}.${sentAt}.${body}`).digest('base64')}`;
  });
  return {
    body,
    headers: { 'webhook-id': id, 'webhook-timestamp': sentAt, 'webhook-signature': signatures.join(' ') },
  };
}

/** Unescaped, a post that says <!channel> would call everybody. */
const slackText = (text: string): string =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

function slackRequest({ heading, paragraphs, link }: Message): Request {
  const plain = (text: string): object => ({
    type: 'section',
    text: { type: 'plain_text', text: shortened(slackText(text), SLACK_MOST_CHARACTERS / 2), emoji: false },
  });
  const open = { type: 'mrkdwn', text: `<${slackText(link)}|Open in Moodwire>`, verbatim: true };
  const blocks = [
    ...[heading, ...paragraphs.slice(0, SLACK_MOST_PARAGRAPHS)].map(plain),
    { type: 'section', text: open },
  ];
  return {
    body: JSON.stringify({ text: slackText(heading), mrkdwn: false, blocks, unfurl_links: false, unfurl_media: false }),
  };
}

function quietUntilOf({ headers }: Response): number | undefined {
  const wait = headers.get('retry-after') ?? '';
  return /^\d+$/.test(wait) ? Date.now() + Number(wait) * 1000 : Date.parse(wait) || undefined;
}

async function post(
  url: string,
  { body, headers }: Request,
  refusals: number[],
  signal: AbortSignal,
): Promise<Failure | undefined> {
  try {
    const response = await fetch(url, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...headers },
      body,
      redirect: 'manual',
      signal: AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]),
    });
    await response.body?.cancel();
    const { ok, status } = response;
    if (ok) return undefined;
    if (status === 410) return { fault: 'It answered 410 Gone, so nothing more is sent to it', kind: 'gone' };
    const kind = refusals.includes(status) ? 'refused' : 'passing';
    return { fault: `It answered ${status}`, kind, quietUntil: quietUntilOf(response) };
  } catch (error) {
    const { name, cause } = error as Error & { cause?: { code?: string } };
    return { fault: `It gave no answer (${cause?.code ?? name})`, kind: 'passing' };
  }
}

/** Addresses come from the operator's settings, and from nowhere else. */
export function destinationsOf({ slackUrls, webhookUrls, webhookSecrets }: AlertSettings): Destination[] {
  if (webhookUrls.length > 0 && webhookSecrets.length === 0) {
    throw new UserError(
      'webhooks are signed, so webhookUrls needs webhookSecrets; `echo whsec_$(openssl rand -base64 32)` makes one',
    );
  }
  const each = (
    kind: string,
    urls: string[],
    refusals: number[],
    requestOf: (id: string, message: Message) => Request,
  ): Destination[] =>
    [...new Set(urls)].map((url, index) => ({
      id: hash('sha256', kind + url).slice(0, 16),
      name: `${kind} ${index + 1}`,
      send: (id, message, signal) => post(url, requestOf(id, message), refusals, signal),
    }));
  return [
    ...each('Slack', slackUrls, [400, 403, 404], (_, message) => slackRequest(message)),
    ...each('Webhook', webhookUrls, [], (id, message) => signedRequest(id, message, webhookSecrets)),
  ];
}
