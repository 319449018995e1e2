import { describe, expect, test } from 'vitest';
import { createKeyRestorer, createSecrets } from './secrets.ts';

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
  secrets.addGivenCookie(name, value);
  expectRedaction(secrets, text, expected);
});

test("a site's token is blanked, but not its echo of the request", () => {
  const secrets = createSecrets();
  const asked = () => 'http://site.test/?q=case-2024-000123-a';
  secrets.addReceived('v', '0f3a9c77d1e04b6a', asked);
  secrets.addReceived('session_query', 'CASE-2024-000123-A', asked);
  expectRedaction(secrets, 'CASE-2024-000123-A 0f3a9c77d1e04b6a', 'CASE-2024-000123-A xxxxxxxxxxxxxxxx');
});

const TOKEN = '0f3a9c77d1e04b6a';
const cell = (text) => `<table><tr><td>${text}</td></tr></table>`;

describe.each([
  ['the site', (secrets, name, value) => secrets.addReceived(name, value, () => '')],
  ['the user', (secrets, name, value) => secrets.addGivenCookie(name, value)],
])('a cookie from %s', (_who, add) => {
  function stored(name, value, page) {
    const secrets = createSecrets();
    add(secrets, name, value);
    secrets.observe(Buffer.from(page));
    return Buffer.from(secrets.redactBytes(Buffer.from(page))).toString();
  }

  test.each([
    ['legislativeSession', '2023-2024', '<a href="?legislativeSession=2023-2024">Bill</a>'],
    ['sessionDay', '20240115', '<div>Sat on 20240115</div>'],
    ['session', '2023-Regular', cell('2023-Regular')],
    ['lastTicket', 'A7K2Q9X4', '<ul><li>Ticket A7K2Q9X4<li>Ticket B1'],
    ['recent', TOKEN, `<div><a href="/doc/${TOKEN}">${TOKEN}</a></div>`],
    ['ticket', TOKEN, [TOKEN, '1b2c3d4e5f6a', '9a8b7c6d5e4f'].map((id) => `<div><h3>${id}</h3>Open</div>`).join('')],
    ['session_ref', TOKEN, `{"rows": [{"ref": "${TOKEN}"}]}`],
  ])('%s=%s is data, and stays', (name, value, page) => {
    expect(stored(name, value, page)).toBe(page);
  });

  test.each([
    cell(`<a title="a > b" href="/doc;jsessionid=${TOKEN}">Bill</a>`),
    cell(`<script>s = "${TOKEN}"</script><!-- ${TOKEN} --><input value="${TOKEN}">`),
    cell(`https://site.test/doc?s=${TOKEN}`),
    `<p>Welcome to the register</p><p>Choose a search below</p><p>You are ${TOKEN}</p>`,
    cell(`JSESSIONID</td><td>${TOKEN}`),
    `${cell('Bill')}<footer><ul><li>Your session is ${TOKEN}</ul></footer>`,
    `{"session": "${TOKEN}", "rows": [{"link": "/doc/${TOKEN}"}]}`,
  ])('that is a session is blanked in %s', (page) => {
    expect(stored('JSESSIONID', TOKEN, page)).toBe(page.replaceAll(TOKEN, 'x'.repeat(16)));
  });
});

test('a key in the address is blanked in each spelling, also where the site prints it, and can be put back', () => {
  const address = 'https://site.test/?api_key=k3%2By%2F9z7Q%3D&app_key=abcd';
  const secrets = createSecrets(address);
  const page = `${cell('k3+y/9z7Q=')} ?k=k3%2by%2f9z7Q%3d ?to=%3Fk%3Dk3%252By%252F9z7Q%253D "k3+y\\/9z7Q=" app_key=abcd`;
  secrets.observe(Buffer.from(page));
  expect(secrets.redact(page)).not.toMatch(/9z7Q|abcd/);
  expect(createKeyRestorer(address)(secrets.redact(address))).toBe(address);
});
