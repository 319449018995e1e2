import { expect, test } from 'vitest';
import { payloadOf } from './payload.ts';
import { sightingOf } from './rows.ts';

const read = (json) => payloadOf({ url: 'http://site.test/api', headers: {}, body: Buffer.from(json) });

test.each([
  [
    '{"id": 12345678901234567890, "fee": 1.50, "open": false, "to": ""}',
    { id: '12345678901234567890', fee: '1.50', open: 'false', to: null },
  ],
  ['{"owner": {"name": "A 1"}, "tags": ["x", "y"]}', { 'owner.name': 'A 1', tags: ['x', 'y'] }],
  [
    '{"parties": [{"name": "A"}, {"name": "B", "role": "judge"}]}',
    { 'parties.name': ['A', 'B'], 'parties.role': ['', 'judge'] },
  ],
  ['{"_id": "7", "_score": 1.2, "_source": {"id": "a", "score": 3}}', { id: '7', id_2: 'a', score: '3' }],
  ['{"cursor": "Mg==", "node": {"name": "A"}}', { name: 'A' }],
  ['{"title": "a < b", "href": "/r/1"}', { title: 'a < b', href: '/r/1', url: 'http://site.test/r/1' }],
  ['["<a href=\\"r/1\\">A &amp; B</a>", 2]', { Name: 'A & B', Size: '2', url: 'http://site.test/list/r/1' }],
  ['["a", "b", "c"]', { column_1: 'a', column_2: 'b', column_3: 'c' }],
  ['callback({"id": 1, "cell": ["a", "b"]});', { id: '1', Name: 'a', Size: 'b' }],
])('%s', (json, values) => {
  expect(sightingOf(read(json), { pageUrl: 'http://site.test/list/', headings: ['Name', 'Size'] }).values).toEqual(
    values,
  );
});
