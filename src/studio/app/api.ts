import type { HarvestKey } from '../contract.ts';
import { GoneError } from './hooks.ts';

type Parameters = Record<string, string | number | undefined>;

/** The path of a harvest in the API, or of something that belongs to it. */
export function pathOf({ file, name, run }: HarvestKey, rest = '', parameters?: Parameters): string {
  const pairs = Object.entries({ ...parameters, run }).flatMap(([key, value]) =>
    value === undefined ? [] : [[key, String(value)]],
  );
  const search = pairs.length > 0 ? `?${new URLSearchParams(pairs)}` : '';
  return `api/harvests/${encodeURIComponent(file)}/${encodeURIComponent(name)}${rest && `/${rest}`}${search}`;
}

async function send(path: string, body?: unknown): Promise<Response> {
  const asJson = { headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) };
  const posting = { method: 'POST', ...(body instanceof FormData ? { body } : asJson) };
  const response = await fetch(path, body === undefined ? undefined : posting).catch(() => {
    throw new Error(
      'The studio is not running. Nothing is lost: start `dredge studio` again and open its new address.',
    );
  });
  if (response.ok) return response;
  const isJson = response.headers.get('content-type')?.includes('json');
  const message = isJson ? ((await response.json()) as { message: string }).message : await response.text();
  throw response.status === 404 ? new GoneError(message) : new Error(message);
}

export async function get<Result>(path: string): Promise<Result> {
  return (await send(path)).json() as Promise<Result>;
}

export async function post<Result>(path: string, body: unknown = {}): Promise<Result> {
  return (await send(path, body)).json() as Promise<Result>;
}

/** Saves a file that the server makes, and gives what the user must be told of it. */
export async function save(path: string, body?: unknown): Promise<string[]> {
  const response = await send(path, body);
  const about = decodeURIComponent(response.headers.get('dredge-download') ?? '');
  const { name, notices } = JSON.parse(about) as { name: string; notices: string[] };
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href));
  return notices;
}
