export const API_ROOT = '/api/v1';

export type Query = Record<string, string | number | undefined>;

interface RequestOptions {
  method?: 'GET' | 'POST' | 'DELETE';
  query?: Query;
  json?: object;
  file?: Blob;
  onProgress?: (fractionSent: number) => void;
}

/** Fires `doubt` when the server may no longer know who we are. */
export const sessionEvents = new EventTarget();

export function doubtSession(): void {
  sessionEvents.dispatchEvent(new Event('doubt'));
}

export function searchOf(query: Query): string {
  const params = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) if (value !== undefined) params.set(name, String(value));
  // Colons are legal in a query, and times read better with them.
  return params.size ? `?${params.toString().replaceAll('%3A', ':')}` : '';
}

/** Rejects with an error whose message is fit to show. Not `fetch`, which cannot report an upload's progress. */
export function request<Body>(path: string, options: RequestOptions = {}): Promise<Body> {
  const { method = 'GET', query = {}, json, file, onProgress } = options;
  return new Promise((resolve, reject) => {
    const xhr = new XMLHttpRequest();
    xhr.open(method, API_ROOT + path + searchOf(query));
    xhr.responseType = 'json';
    if (file ?? json) xhr.setRequestHeader('content-type', file ? 'application/octet-stream' : 'application/json');
    xhr.upload.onprogress = ({ loaded, total }) => onProgress?.(loaded / total);
    xhr.onerror = () => reject(new Error('The server did not answer.'));
    xhr.onload = () => {
      if (xhr.status < 400) return resolve(xhr.response);
      if (xhr.status === 401 && path !== '/session') doubtSession();
      reject(new Error(xhr.response?.message ?? `The server answered with status ${xhr.status}.`));
    };
    xhr.send(file ?? JSON.stringify(json));
  });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
