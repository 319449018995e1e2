import { expect, test } from 'vitest';
import { withoutPasswords } from './passwords.ts';

test.each([
  ['https://jo:secret@example.org/', 'https://jo:***@example.org/'],
  ['"htp:/jo:se/cr@et#@example.org" is bad', '"htp:/jo:***@example.org" is bad'],
  ['jo:secret@example.org', 'jo:***@example.org'],
  ['--stor=postgres://jo:secret@db/x', '--stor=postgres://jo:***@db/x'],
  ['postgres://db/x?password=secret&user=jo', 'postgres://db/x?password=***&user=jo'],
  ['http://example.org:8080/?to=jo@example.org', 'http://example.org:8080/?to=jo@example.org'],
  ['Write to: jo@example.org', 'Write to: jo@example.org'],
])('%s', (text, shown) => {
  expect(withoutPasswords(text)).toBe(shown);
});
