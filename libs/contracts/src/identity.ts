export interface PostIdentity {
  source: string;
  id: string;
  fingerprint?: string;
}

/** Joins the parts of a key. No part may hold it, so two identities never share a key. */
export const KEY_SEPARATOR = '\u001f';

export function postKey({ source, id, fingerprint }: PostIdentity): string {
  const key = source + KEY_SEPARATOR + id;
  return fingerprint ? key + KEY_SEPARATOR + fingerprint : key;
}

export function identityOf(key: string): PostIdentity {
  const [source = '', id = '', fingerprint] = key.split(KEY_SEPARATOR);
  return fingerprint ? { source, id, fingerprint } : { source, id };
}
