import { createHash, createHmac, timingSafeEqual } from 'node:crypto';
import type { Settings } from '../settings/settings.js';
import { UserError } from '../user-error.js';
import { ACCESS_ROLES, type AccessRole } from './roles.js';

export type TokenSettings = Pick<Settings, `${AccessRole}Tokens`>;

export const SESSION_SECONDS = 7 * 24 * 3600;

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
const sameSecret = (one: string, other: string): boolean => timingSafeEqual(digest(one), digest(other));

/** A session is its end, signed with the token: any replica can check it, and it dies with the token. */
function sessionUntil(endsAt: number, token: string): string {
  return `${endsAt}.${createHmac('sha256', token).update(`session until ${endsAt}`).digest('base64url')}`;
}

export class Tokens {
  private readonly grants: { token: string; role: AccessRole }[];

  constructor(settings: TokenSettings) {
    this.grants = ACCESS_ROLES.flatMap((role) =>
      [...new Set(settings[`${role}Tokens`])].map((token) => ({ token, role })),
    );
    if (new Set(this.grants.map(({ token }) => token)).size < this.grants.length) {
      throw new UserError('One token is listed under two roles. Give each role tokens of its own.');
    }
  }

  get required(): boolean {
    return this.grants.length > 0;
  }

  roleOfToken(token: string): AccessRole | null {
    return this.grants.find((grant) => sameSecret(grant.token, token))?.role ?? null;
  }

  openSession(token: string): string {
    return sessionUntil(Date.now() + SESSION_SECONDS * 1000, token);
  }

  roleOfSession(session: string): AccessRole | null {
    const endsAt = Number.parseInt(session);
    if (!(endsAt > Date.now())) return null;
    return this.grants.find(({ token }) => sameSecret(sessionUntil(endsAt, token), session))?.role ?? null;
  }
}
