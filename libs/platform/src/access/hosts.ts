import type { IncomingHttpHeaders } from 'node:http';
import { isIP, isIPv4 } from 'node:net';
import { hostname as machineName } from 'node:os';
import type { Settings } from '../settings/settings.js';

export type HostSettings = Pick<Settings, 'host' | 'allowedHosts'>;

const nameOf = (host: string): string => URL.parse(`http://${host}`)?.hostname.replace(/^\[|\]$/g, '') ?? '';

function isLoopback(name: string): boolean {
  return name === 'localhost' || name === '::1' || (isIPv4(name) && name.startsWith('127.'));
}

/** A name by which other machines would reach the server, if there is one. */
export function outsideNameOf({ host, allowedHosts }: HostSettings): string | undefined {
  return [host, ...allowedHosts.map(nameOf)].find((name) => !isLoopback(name));
}

/** Keeps other sites' pages away: by `Host` those that point their own name at this server, by `Origin` the rest. */
export class Hosts {
  private readonly names: Set<string>;
  private readonly isPublic: boolean;

  constructor(private readonly settings: HostSettings) {
    this.isPublic = !isLoopback(settings.host);
    const own = this.isPublic ? [settings.host, machineName()] : [];
    this.names = new Set([...settings.allowedHosts, ...own].map(nameOf).filter(Boolean));
  }

  /** Why the request is refused, if it is. */
  objection({ host = '', origin }: IncomingHttpHeaders): string | undefined {
    const name = nameOf(host);
    if (!isLoopback(name) && !this.names.has(name) && !(this.isPublic && isIP(name))) {
      return 'This server does not answer to that host name. Its operator can add it to MOODWIRE_ALLOWED_HOSTS.';
    }
    if (origin !== undefined && !this.isOwnOrigin(origin, host)) {
      return "Requests from another site's pages are refused. Behind a proxy, add its name to MOODWIRE_ALLOWED_HOSTS.";
    }
    return undefined;
  }

  private isOwnOrigin(origin: string, host: string): boolean {
    const page = URL.parse(origin);
    if (!page) return false;
    // A proxy may have rewritten Host, so a listed name counts too, with its port.
    return [host, ...this.settings.allowedHosts].some(
      (own) => URL.parse(`${page.protocol}//${own}`)?.host === page.host,
    );
  }
}
