import type { HttpRequest } from '../../src/core/http.ts';
import { formsOf } from '../../src/forms/index.ts';
import { pageFromText } from '../../src/html/page.ts';

export const PAGE_URL = 'https://records.example/app/start';

/** The first form of some markup. */
export function formIn(html: string) {
  const [form] = formsOf(pageFromText(html, PAGE_URL));
  if (!form) throw new Error('The markup holds no form.');
  return form;
}

/** A request on one line, decoded: `POST /app/start a=1&b=2`. */
export function describeRequest(request: HttpRequest | null) {
  if (!request) return null;
  const { pathname, search } = new URL(request.url);
  return decodeURIComponent(
    `${request.method} ${pathname}${search} ${Buffer.from(request.body ?? []).toString()}`,
  ).trim();
}
