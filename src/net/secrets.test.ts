import { expect, test } from 'vitest';
import { createSecrets } from './secrets.ts';

function expectRedaction(secrets, text, expected) {
  const bytes = Buffer.from(text);
  expect(secrets.redact(text)).toBe(expected);
  expect(Buffer.from(secrets.redactBytes(bytes)).toString()).toBe(expected);
  expect(bytes.toString()).toBe(text);
}

test.each([
  ['sid', 'a1b2c3d4e5', 'é ?s=a1b2c3d4e5&', 'é ?s=xxxxxxxxxx&'],
  ['u', 'a1b2%2Fc3d4', 'a1b2/c3d4 a1b2\\/c3d4', 'xxxxxxxxx xxxxxxxxxx'],
  ['session', 'secret', 'a secret; session=secret', 'a secret; session=xxxxxx'],
  ['lang', 'en', 'Denmark ?lang=en', 'Denmark ?lang=en'],
  ['region', 'Northumberland', 'Northumberland', 'Northumberland'],
  ['since', '2024-01-01T10:00', '2024-01-01T10:00', '2024-01-01T10:00'],
  ['auth', 'true', '?auth=true', '?auth=true'],
  ['author', 'Smith-Jones', 'Smith-Jones', 'Smith-Jones'],
])("the user's %s=%s", (name, value, text, expected) => {
  const secrets = createSecrets();
  secrets.addGiven(name, value);
  expectRedaction(secrets, text, expected);
});

test("a site's token is blanked, but not its echo of the request", () => {
  const secrets = createSecrets();
  const asked = () => 'http://site.test/?q=case-2024-000123-a';
  secrets.addReceived('v', '0f3a9c77d1e04b6a', asked);
  secrets.addReceived('session_query', 'CASE-2024-000123-A', asked);
  expectRedaction(secrets, 'CASE-2024-000123-A 0f3a9c77d1e04b6a', 'CASE-2024-000123-A xxxxxxxxxxxxxxxx');
});
