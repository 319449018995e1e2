import { expect, test } from 'vitest';
import type { HttpRequest } from '../../core/http.ts';
import { intentOf } from './intent.ts';

const START = 'https://records.example/app/start';

const get = (address: string): HttpRequest => ({ method: 'GET', url: new URL(address, START).href });
const post = (body: string, type: string, address = '/api', headers = {}): HttpRequest => ({
  ...get(address),
  method: 'POST',
  body: Buffer.from(body),
  headers: { 'content-type': type, ...headers },
});
const json = (value: unknown, address?: string, headers?: object) =>
  post(JSON.stringify(value), 'application/json', address, headers);
const form = (body: string) => post(body, 'application/x-www-form-urlencoded');
const multipart = (name: string, value: string, file = '') =>
  post(
    `--b\r\nContent-Disposition: form-data; name="${name}"${file}\r\n\r\n${value}\r\n--b--\r\n`,
    'multipart/form-data; boundary=b',
  );
const extensions = { persistedQuery: { version: 1, sha256Hash: 'ab12' } };
const TWO_OPERATIONS = 'query Rows { rows { id } } mutation Star { star { id } }';

test.each<[string, HttpRequest]>([
  ['a command in an address', get('/api?action=delete&id=4')],
  ['a command in another language', get('/api?aktion=l%C3%B6schen')],
  ['a command in a path', get('/api/merkliste/4/l%C3%B6schen')],
  ['a command in JSON', json({ action: 'delete', id: 4 })],
  ['JSON that is labelled as text', post('{"accion":"eliminar"}', 'text/plain')],
  ['JSON in a field', form(`data=${encodeURIComponent('{"op":"remove"}')}`)],
  ['lines of JSON', post('{"delete":{"_id":4}}\n{"delete":{"_id":5}}\n', 'application/x-ndjson')],
  ['a command in a multipart body', multipart('action', 'supprimer')],
  ['an upload', multipart('picture', 'abc', '; filename="a.png"')],
  ['a body that cannot be read', post('action=delete', 'multipart/form-data; boundary=b')],
  ['a remote call', json({ jsonrpc: '2.0', method: 'alerts.deleteAllAlertsOfUser' })],
  ['a call that saves a search', json({ term: 'a' }, '/Service.asmx/SaveSearch')],
  ['a post to the visitor’s basket', json({ scope: 'all' }, '/account/basket')],
  ['a call that updates', json({ calls: [{ method: 'updateProfile' }] })],
  ['a SOAP action', post('<Envelope/>', 'text/xml', '/soap', { soapaction: '"http://example.org/RemoveWatch"' })],
  ['a postback that deletes', form('__EVENTTARGET=grid&__EVENTARGUMENT=Delete%243')],
  ['a method in a field', form('_method=patch')],
  ['a method in a header', json({}, '/api', { 'x-http-method': 'MERGE' })],
  [
    'a method in a batch',
    json({
      requests: [
        { method: 'GET', url: '/rows' },
        { method: 'PUT', url: '/rows/4' },
      ],
    }),
  ],
  ['an address in a batch', json([{ method: 'POST', url: '/rows/4/delete' }])],
  ['a mutation after a fragment', json({ query: '# note\nfragment F on W { id } mutation { star { ...F } }' })],
  ['a mutation in a batch', json([{ query: '{ rows { id } }' }, { query: 'mutation { star }' }])],
  ['the mutation of two operations', json({ query: TWO_OPERATIONS, operationName: 'Star' })],
  ['a mutation as the body', post('mutation { star }', 'application/graphql')],
  ['a mutation in an address', get('/graphql?query=mutation%7Bstar%7D')],
  ['a mutation in a multipart body', multipart('operations', '{"query":"mutation { star }"}')],
  ['a persisted mutation', json({ operationName: 'SaveSearch', variables: { page: 1 }, extensions })],
  ['a persisted mutation that is called one', json({ operationName: 'ListStarMutation', doc_id: '7', variables: {} })],
])('%s is a change', async (_name, request) => {
  expect(await intentOf(request, 'data', START)).toBe('change');
});

test.each<[string, HttpRequest]>([
  ['a search for a word of change', json({ q: 'delete', query: 'mutation', page: 2, deleted: false })],
  ['a search by form', form('action=search&name=Save+the+Children&order=asc&op=Apply')],
  ['a search in a multipart body', multipart('action', 'load_more_posts')],
  ['a filter on a log', json({ query: { bool: { filter: [{ term: { action: 'delete' } }] } } })],
  ['a call that reads', json({ method: 'getAddOnList', params: [{ remove: [] }] })],
  ['a call that draws the list again', form('action=update_results')],
  ['a batch of searches', json({ requests: [{ method: 'POST', url: '/rows/search' }] })],
  ['a long search', json({}, '/api/rows', { 'x-http-method-override': 'GET' })],
  ['a keyword in a path', get('/api/search/pay')],
  ['a question about the login', get('/api/login/status')],
  ['a template', get('/views/edit.html')],
  [
    'a query about mutations',
    json({ query: '{ mutation(gene: "mutation {") { id } }', variables: { action: 'delete' } }),
  ],
  ['the query of two operations', json({ query: TWO_OPERATIONS, operationName: 'Rows' })],
  ['a persisted search', json({ operationName: 'SearchFilings', extensions })],
  ['a persisted list', json({ id: 'ab12', variables: { first: 20 } })],
  ['a persisted GET', get(`/graphql?extensions=${JSON.stringify(extensions)}`)],
])('%s only reads', async (_name, request) => {
  expect(await intentOf(request, 'data', START)).toBe('read');
});

test('a persisted operation that shows no purpose is not taken for a query', async () => {
  expect(await intentOf(json({ operationName: 'Star', variables: { id: 4 }, extensions }), 'data', START)).toBe(
    'persisted',
  );
});

test('a script is judged by its parameters, and not by its name', async () => {
  expect(await intentOf(get('/js/delete.js'), 'asset', START)).toBe('read');
  expect(await intentOf(get('/api?do=delete&callback=f'), 'asset', START)).toBe('change');
});
