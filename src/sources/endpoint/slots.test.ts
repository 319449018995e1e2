import { expect, test } from 'vitest';
import { slotNameOf, slotsOf, withChanges } from './slots.ts';

const get = (path, headers = {}) => ({ method: 'GET', url: `http://site.test${path}`, headers });
const post = (type, body) => ({ ...get('/api', { 'content-type': type }), method: 'POST', body: Buffer.from(body) });
const wire = ({ url, body, headers }) => `${url} ${headers.range ?? ''} ${Buffer.from(body ?? []).toString()}`;

test.each([
  ['a query', (page) => get(`/api?tag=a&tag=b%20c&page=${page}`)],
  ['a path', (page) => get(`/caf%C3%A9/page-${page}.json`)],
  ['a range', (page) => get('/api', { range: `items=${page}-99` })],
  ['JSON in a query', (page) => get(`/api?input=${encodeURIComponent(`{"a":{"page":"${page}"}}`)}`)],
  ['a form', (page) => post('application/x-www-form-urlencoded', `f%5B0%5D=&page=${page}`)],
  ['JSON', (page) => post('application/json', `{"__proto__":{"sort":[],"on":true,"x":null},"at":["${page}",2]}`)],
  ['a query in JSON', (page) => post('application/x-www-form-urlencoded', `{"params":"q=&page=${page}"}`)],
])('one value in %s is changed, and all else is kept', (_name, request) => {
  const [slot] = [...slotsOf(request(7))].find(([, value]) => value === '7');
  expect(wire(withChanges(request(7), new Map([[slot, '8']])))).toBe(wire(request(8)));
});

test('a multipart body is read and written by field', async () => {
  const form = new FormData();
  form.set('page', '1');
  const encoded = new Response(form);
  const request = post(encoded.headers.get('content-type'), await encoded.text());
  const slot = [...slotsOf(request).keys()].find((key) => slotNameOf(key) === 'page');
  const { body, headers } = withChanges(request, new Map([[slot, '2']]));
  expect((await new Response(body, { headers }).formData()).get('page')).toBe('2');
});
