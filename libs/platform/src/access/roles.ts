export const ACCESS_ROLES = ['analyst', 'viewer', 'producer'] as const;

export type AccessRole = (typeof ACCESS_ROLES)[number];

export const SESSION_ROUTE = '/api/v1/session';
export const READERS: readonly AccessRole[] = ['analyst', 'viewer'];

type Admitted = readonly AccessRole[] | 'anyone';

/**
 * The first rule that matches `METHOD route` holds. It is the route's declared pattern, never the address as the client
 * spelled it. The last two rules close every route that is not named.
 */
const RULES: [RegExp, Admitted][] = [
  [/^GET \/(healthz|readyz)$/, 'anyone'],
  // The dashboard's files, which hold no data and show the sign-in form.
  [/^GET \/\*?$/, 'anyone'],
  [new RegExp(`^\\w+ ${SESSION_ROUTE}$`), 'anyone'],
  [/^GET \/api\/docs/, ACCESS_ROLES],
  [/^POST \/api\/v1\/score$/, ACCESS_ROLES],
  [/^(POST \/api\/v1\/posts|DELETE \/api\/v1\/posts\/:source\/(:id|\*))$/, ['analyst', 'producer']],
  // Records that were never checked may hold anything, and a backup holds them too.
  [/^\w+ \/api\/v1\/(dead-letters|backup)/, ['analyst']],
  [/^GET /, READERS],
  [/^/, ['analyst']],
];

export function admittedTo(method: string, route: string): Admitted {
  const request = `${method === 'HEAD' ? 'GET' : method} ${route}`;
  return RULES.find(([pattern]) => pattern.test(request))?.[1] ?? [];
}
