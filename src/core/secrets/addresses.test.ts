import { expect, test } from 'vitest';
import { keysIn, withoutPasswords } from './addresses.ts';

test.each([
  ['https://jo:secret@example.org/', 'https://jo:***@example.org/'],
  ['"htp:/jo:se/cr@et#@example.org" is bad', '"htp:/jo:***@example.org" is bad'],
  ['jo:secret@example.org', 'jo:***@example.org'],
  ['--stor=postgres://jo:secret@db/x', '--stor=postgres://jo:***@db/x'],
  ['postgres://db/x?password=secret&user=jo', 'postgres://db/x?password=***&user=jo'],
  ['http://example.org:8080/?to=jo@example.org', 'http://example.org:8080/?to=jo@example.org'],
  ['at https://example.org/?q=a&api_key=abc now', 'at https://example.org/?q=a&api_key=*** now'],
  ['Write to: jo@example.org', 'Write to: jo@example.org'],
])('%s', (text, shown) => {
  expect(withoutPasswords(text)).toBe(shown);
});

test.each([
  ['?apiKey=demo', true],
  ['?$$app_token=Zk3', true],
  ['?q=a&token=my-own-token', true],
  ['#access_token=abc', true],
  [';jsessionid=0F3A9C77D1E04B6A', true],
  ['?clave=9f3a7c1d', true],
  ['?session=2023-2024', false],
  ['?key=HB-1042', false],
  ['?sort_key=date_2024', false],
  ['?token=bread', false],
  ['?author=Smith-Jones&auth=1', false],
  ['?dataset=0f3a9c77d1e04b6a', false],
])('%s holds a key: %s', (ending, holds) => {
  expect(keysIn(`https://example.org/search${ending}`)).toHaveLength(holds ? 1 : 0);
});
