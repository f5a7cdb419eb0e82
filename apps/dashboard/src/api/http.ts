export const API_ROOT = '/api/v1';

export type Query = Record<string, string | number | undefined>;

interface RequestOptions {
  method?: 'GET' | 'POST' | 'PUT' | 'DELETE';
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

function unanswered(): Error {
  return new Error('The server did not answer.');
}

/** Its cause is the whole answer, which may say more, such as the place of a fault in a query. */
function refusal(path: string, status: number, answer: { message?: string } | null): Error {
  if (status === 401 && path !== '/session') doubtSession();
  return new Error(answer?.message ?? `The server answered with status ${status}.`, { cause: answer });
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
    xhr.onerror = () => reject(unanswered());
    xhr.onload = () => (xhr.status < 400 ? resolve(xhr.response) : reject(refusal(path, xhr.status, xhr.response)));
    xhr.send(file ?? JSON.stringify(json));
  });
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Saves an answer as a file once all of it has come, so that a refusal is shown and never saved. */
export async function download(path: string, query: Query, fileName: string): Promise<void> {
  const response = await fetch(API_ROOT + path + searchOf(query)).catch(() => Promise.reject(unanswered()));
  if (!response.ok) throw refusal(path, response.status, await response.json().catch(() => null));
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement('a'), { href, download: fileName }).click();
  URL.revokeObjectURL(href);
}
