import { copyFileSync, existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { harvest, harvestSites, readRecipe } from '../../src/index.ts';
import { recipeJsonSchema } from '../../src/recipe/file/schema.ts';
import { scratchFolder } from '../support/command.ts';
import { serveRegister } from '../support/register.ts';

function recipeOf(content: string | Uint8Array, folder = scratchFolder()) {
  writeFileSync(join(folder, 'r.yaml'), content);
  return join(folder, 'r.yaml');
}

const URL_LINE = 'url: http://127.0.0.1:9/search\n';
const PLAIN = `${URL_LINE}set:\n  office: 007\n  open: no\n  town: Århus\n  year: {2020..2024}\ndetails: true\ndrop:\n  - born\n  - home\nrename:\n  holder: firm\n`;

test('a saved recipe gives the same table in an empty folder, with fewer requests', async () => {
  const site = await serveRegister(70, { cap: 30 });
  const saveRecipe = join(site.folder, 'r.yaml');
  const first = await harvest({
    ...site.options,
    rename: { holder: 'firm' },
    key: ['permit'],
    saveRecipe,
    acceptTerms: true,
  });
  expect(readFileSync(saveRecipe, 'utf8')).toMatch(/# New names.*\nrename:\n {2}holder: firm\n[^]*# Learned by Dredge/);
  expect(readFileSync(saveRecipe, 'utf8')).not.toMatch(/Bakery|accept-terms|delay:/);
  expect(readFileSync(saveRecipe, 'utf8')).toMatch(/# The address of .*\nurl: /);
  const copy = join(scratchFolder(), 'r.yaml');
  copyFileSync(saveRecipe, copy);
  const again = await harvest({ url: copy, delay: 0 });
  const lines = ({ output }) => readFileSync(output, 'utf8').split('\n').sort();
  expect([again.output, lines(again)]).toEqual([copy.replace('r.yaml', 'rows.jsonl'), lines(first)]);
  expect(again.report.coverage.verdict).toBe('complete');
  expect(again.report.requests).toBeLessThan(first.report.requests);

  const overridden = await harvest({ url: copy, delay: 0, set: { district: 'East' }, rename: { holder: 'name' } });
  expect(overridden.report).toMatchObject({ records: 18, columns: ['permit', 'name', 'district', 'fee'] });
});

test('a list of sites may name recipes of two lines', async () => {
  const site = await serveRegister(12);
  recipeOf(`url: ${site.url}\nrename: { holder: firm }`, site.folder);
  writeFileSync(join(site.folder, 'sites.txt'), 'r.yaml\n');
  const { sites } = await harvestSites([join(site.folder, 'sites.txt')], {
    output: join(site.folder, 'out'),
    delay: 0,
  });
  expect(sites.map(({ report }) => report.columns[1])).toEqual(['firm']);
});

test.each([
  ['as it is', PLAIN],
  ['with a byte order mark and CRLF', `\ufeff${PLAIN.replaceAll('\n', '\r\n')}`],
  ['with CR alone', PLAIN.replaceAll('\n', '\r')],
  ['in UTF-16', Buffer.from(`\ufeff${PLAIN}`, 'utf16le')],
  ['in windows-1252', Buffer.from(PLAIN, 'latin1')],
  ['with tabs and trailing spaces', PLAIN.replaceAll('\n  ', '  \n\t')],
  ['with one tab among spaces', PLAIN.replace('  open', '\topen')],
  ['pasted from a web page', `\`\`\`yaml\n${PLAIN.replaceAll(': ', ':\u00a0')}\`\`\`\n`],
  ['with curly quotes and capitals', PLAIN.replace('firm', '“firm”').replace('details: true', 'Details: Yes')],
  ['with markers, and a list on one line', `---\n${PLAIN.replace('\n  - born\n  - home', ' born, home')}...\n`],
])('a recipe reads the same %s', async (_how, content) => {
  expect(await readRecipe(recipeOf(content))).toMatchObject({
    set: { office: '007', open: 'no', town: 'Århus', year: '{2020..2024}' },
    details: true,
    drop: ['born', 'home'],
    rename: { holder: 'firm' },
  });
});

test.each([
  ['renme:\n  a: b', /line 2: there is no setting "renme". Did you mean "rename"\?/],
  ['type:\n  a: text\n  b: money', /line 4: .*"money" is no type/],
  ['details: perhaps', /line 2: .*true or false/],
  ['list: #results', /line 2: .*Put quotes/],
  ['rename: a=b', /line 2: .*name: value/],
  ['drop: a\ndrop: b', /line 3: .*twice/],
  ['set:\n  a: b\n c: d', /line 4: this is not valid YAML/],
  ['version: 2', /line 2: .*Update Dredge/],
  ['next: !!js/function "x"', /line 2: this is not valid YAML/],
  ['accept-terms: true', /line 2: a recipe cannot set/],
  ['yes: true', /cannot set/],
  ['purge: true', /cannot set/],
  ['headers: [a]', /cannot set/],
  ['delay: 0', /line 2: .*only slow a harvest down/],
  ['output: ../rows.csv', /line 2: .*only in its own folder/],
  ['output: /rows.csv', /only in its own folder/],
  ['files: .git/hooks', /no hidden ones/],
  ['queries: ../people.csv', /only in its own folder/],
  ['output: out/rows.csv', /is a link to another place/],
  ['output: mine.json', /exists, and no harvest here wrote it/],
  ['note: run.sh', /name a .html file/],
  ['set:\n  action: delete', /would change something/],
])('a recipe with %j is refused', async (lines, message) => {
  const folder = scratchFolder();
  symlinkSync(scratchFolder(), join(folder, 'out'), 'junction');
  writeFileSync(join(folder, 'mine.json'), '{}');
  await expect(readRecipe(recipeOf(URL_LINE + lines, folder))).rejects.toThrow(message);
  expect(existsSync(join(folder, 'rows.dredge'))).toBe(false);
});

test('the published schema is that of recipe files', async () => {
  await expect(`${JSON.stringify(recipeJsonSchema(), null, 2)}\n`).toMatchFileSnapshot('../../docs/recipe.schema.json');
});
