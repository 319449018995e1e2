import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { recordTestbed, scoreTestbed } from '../src/testbed/index.ts';
import { serve } from './support/server.ts';

const KINDS = ['mill', 'lock', 'hall', 'bridge', 'chapel', 'kiln'];
const FORM = '<h1>Buildings</h1><form action="/find/"><input name="q"><button>Search</button></form>';

function folder() {
  const path = mkdtempSync(join(tmpdir(), 'testbed-'));
  onTestFinished(() => rmSync(path, { recursive: true }));
  return path;
}

async function recorded() {
  const site = await serve(({ params }) => {
    const query = params.get('q');
    if (query === null) return FORM;
    const hits = KINDS.map(
      (kind, at) =>
        `<li class="result"><h3><a href="${kind}?at=${at}&amp;v=1">Old ${kind} café</a></h3><p>A ${kind} near ${query}, built of stone in 180${at} and listed since.</p></li>`,
    );
    return `${FORM}<p>6 results</p><ol>${hits.join('')}</ol>`;
  });
  const output = folder();
  return { output, site, ...(await recordTestbed(site.url, { output, delay: 0 })) };
}

test('a recorded site has five labelled pages, on which Dredge agrees with itself', async () => {
  const { output, folder: database, pages, site } = await recorded();
  expect(pages).toHaveLength(5);
  expect(readFileSync(join(database, '5.url.txt'), 'utf8')).toContain(`${site.url}find/kiln?at=5&v=1\n`);
  expect(await scoreTestbed(output)).toMatchObject({
    urlPrecision: 1,
    urlRecall: 1,
    extentExact: 1,
    extentText: 1,
    count: 1,
    fields: 1,
  });
});

test('precision is over the links given and recall over those labelled; edge tags fail only the exact extent', async () => {
  const { output } = await recorded();
  const predictions = folder();
  cpSync(output, predictions, { recursive: true });
  for (const number of [1, 2, 3, 4, 5]) {
    writeFileSync(join(predictions, '1', `${number}.url.txt`), '/find/mill?at=0&amp;v=1\r\n/advert\r\n');
    const path = join(predictions, '1', `${number}.record1.txt`);
    writeFileSync(path, `${readFileSync(path, 'utf8')}<hr>`);
  }
  expect(await scoreTestbed(output, { predictions })).toMatchObject({
    urlPrecision: 0.5,
    urlRecall: expect.closeTo(1 / 6),
    extentExact: 0,
    extentText: 1,
  });
});

test('a folder that is no testbed is refused', async () => {
  await expect(scoreTestbed(folder())).rejects.toThrow(/not a testbed/);
});
