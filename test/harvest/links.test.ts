import { hash } from 'node:crypto';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { documentsInRow, documentsOnPage, safeName } from '../../src/harvest/links/documents.ts';
import { exportHarvest, harvest, learn, pageFromText } from '../../src/index.ts';
import { parseLines, scratchFolder } from '../support/command.ts';
import { serve } from '../support/server.ts';

/** `site.design.page` may give a case's page in place of the plain one, or alter that. */
async function serveCourt() {
  const cases = Array.from({ length: 12 }, (_, n) => ({
    number: `CV-${100 + 3 * n}`,
    title: `Firm ${n} against the county`,
    judge: `Bench ${'ABC'[n % 3]}`,
    parties: Array.from({ length: n % 3 }, (_, at) => ({
      name: `Party ${n}-${at}`,
      role: at ? 'Defendant' : 'Plaintiff',
    })),
  }));
  const broken = new Set();
  const design = { page: (plain, _record, _params) => plain };
  const site = await serve(({ url, params }) => {
    const record = cases.find(({ number }) => number === params.get('no'));
    if (broken.has(url.pathname + url.search)) return { status: 404, body: '<h1>Not found</h1>' };
    if (url.pathname === '/download') {
      const headers = {
        'content-type': 'application/pdf',
        'content-disposition': 'attachment; filename="../../order.pdf"',
      };
      return { headers, body: `%PDF ${record.number}` };
    }
    if (url.pathname === '/case') {
      const plain = `<a href="/rules.pdf">Court rules</a><h1>${record.title}</h1><dl><dt>Number<dd>${record.number}<dt>Judge<dd>${record.judge}</dl>
        <h2>Parties</h2><table><tr><th>Name<th>Role</tr>${record.parties.map(({ name, role }) => `<tr><td>${name}<td>${role}</tr>`).join('')}</table>
        <p><a href="/download?no=${record.number}">Order</a></p>`;
      return design.page(plain, record, params);
    }
    const form = '<form action="/search"><input name="q"><button>Search</button></form>';
    const rows = cases.map(
      ({ number, title }) => `<tr><td><a href="/case?no=${number}">${number}</a><td>${title}</tr>`,
    );
    return url.pathname === '/search'
      ? `${form}<p>12 results</p><table><tr><th>Number<th>Title</tr>${rows.join('')}</table>`
      : form;
  });
  const folder = scratchFolder();
  return {
    cases,
    broken,
    design,
    folder,
    options: { url: site.url, output: join(folder, 'rows.jsonl'), delay: 0, details: true },
    visitsTo: (path) => site.visits.filter(({ url }) => url.pathname === path).length,
    read: (name) => parseLines(readFileSync(join(folder, name), 'utf8')),
  };
}

test('detail pages add their values to the row and their lists to a child table, and resume', async () => {
  const site = await serveCourt();
  await harvest({ ...site.options, details: false });
  const stopped = await harvest({ ...site.options, maxRequests: 6 });
  expect(stopped.report).toMatchObject({ status: 4, coverage: { complete: false } });

  const { report } = await harvest(site.options);
  expect(report.status).toBe(0);
  expect(site.visitsTo('/case')).toBe(12);
  const rows = site.read('rows.jsonl');
  expect(rows).toMatchObject(site.cases.map(({ number, title, judge }) => ({ number, title, judge })));
  expect(site.read('rows.parties.jsonl')).toEqual(
    site.cases.flatMap(({ parties }, n) => parties.map((party) => ({ _id: rows[n]._id, ...party }))),
  );
  expect(readdirSync(site.folder).filter((name) => name.includes('partial'))).toEqual([]);
});

test('detail pages count in the estimate', async () => {
  const site = await serveCourt();
  const estimates = [];
  await harvest({ ...site.options, askOver: 0, approve: (estimate) => estimates.push(estimate) < 0 });
  expect(estimates[0].requests).toBeGreaterThanOrEqual(12);
  expect(site.visitsTo('/case')).toBe(0);
});

test('a missing detail page is a gap, and a change on one is a change', async () => {
  const site = await serveCourt();
  site.broken.add('/case?no=CV-103');
  const { report } = await harvest(site.options);
  expect(report).toMatchObject({
    status: 4,
    records: 12,
    coverage: { gaps: [{ query: { url: expect.stringContaining('CV-103') } }] },
  });

  site.broken.clear();
  expect((await harvest(site.options)).report.status).toBe(0);
  site.cases[4].judge = 'Bench Z';
  site.cases[5].parties.pop();
  const { changes } = (await harvest({ ...site.options, refresh: true })).report;
  expect(changes).toMatchObject({ added: 0, changed: 2, removed: 0 });
});

test('documents are saved under safe names with their hashes, once', async () => {
  const site = await serveCourt();
  const files = join(site.folder, 'documents');
  await harvest({ ...site.options, files });
  const [first, second] = site.read('rows.jsonl');
  const sha256 = hash('sha256', '%PDF CV-100');
  expect(first).toMatchObject({ files: [`${sha256.slice(0, 12)}-order.pdf`], files_sha256: [sha256] });
  expect(readdirSync(files)).toHaveLength(12);

  rmSync(join(files, first.files[0]));
  writeFileSync(join(files, second.files[0]), '%PDF CV-999');
  const [archive, notices] = [join(site.folder, 'pages.warc'), []];
  await exportHarvest(join(site.folder, 'rows.dredge'), { output: archive, onNotice: (text) => notices.push(text) });
  expect(readFileSync(archive, 'utf8').match(/%PDF CV-\d+/g)).toHaveLength(10);
  expect(readFileSync(archive, 'utf8')).toContain('GET /download?no=CV-106 HTTP/1.1');
  expect(notices).toEqual([expect.stringContaining('lacks 2 downloaded documents')]);

  await harvest({ ...site.options, files });
  expect(readFileSync(join(files, first.files[0]), 'utf8')).toBe('%PDF CV-100');
  expect(readFileSync(join(files, second.files[0]), 'utf8')).toBe('%PDF CV-103');
  expect([site.visitsTo('/download'), site.visitsTo('/rules.pdf')]).toEqual([14, 0]);
});

test('a link that leads to no record is a gap, adds no column, and is tried again', async () => {
  const site = await serveCourt();
  const { report: whole } = await harvest({ ...site.options, output: join(site.folder, 'whole.jsonl') });
  site.design.page = (plain, { number }) => {
    if (number === 'CV-103') return { status: 302, headers: { location: '/' } };
    return number === 'CV-106' ? `<h1>Cases</h1><p>${number} has been sealed.</p>` : plain;
  };
  const { report } = await harvest(site.options);
  expect(report).toMatchObject({ status: 4, columns: whole.columns, coverage: { gaps: [{}, {}] } });

  site.design.page = (plain) => plain;
  expect((await harvest(site.options)).report.status).toBe(0);
});

test('a list that goes on over further pages is read whole, and the next record’s page is none of them', async () => {
  const site = await serveCourt();
  site.design.page = (plain, { number }, params) => {
    if (number !== 'CV-106') return `${plain}<a href="/case?no=CV-100" rel="next">Next</a>`;
    if (params.has('page')) return plain.replaceAll('Party 2', 'Late party 2');
    return `${plain}<a href="/case?no=${number}&page=2" rel="next">Next</a>`;
  };
  expect((await harvest(site.options)).report.status).toBe(0);
  const names = site.read('rows.parties.jsonl').map(({ name }) => name);
  expect(names.slice(0, 6)).toEqual([
    'Party 1-0',
    'Party 2-0',
    'Party 2-1',
    'Late party 2-0',
    'Late party 2-1',
    'Party 4-0',
  ]);
  expect(site.visitsTo('/case')).toBe(13);
});

test('a list whose further pages cannot be reached is a gap', async () => {
  const site = await serveCourt();
  site.design.page = (plain, { number }) =>
    number === 'CV-106' ? `${plain}<p>Showing 1 to 2 of 9 entries</p>` : plain;
  expect((await harvest(site.options)).report.coverage.gaps).toMatchObject([
    { reason: expect.stringContaining('further pages') },
  ]);
});

test('a refresh reads the detail pages unasked, and new labels, a counter and a token are no changes', async () => {
  const site = await serveCourt();
  let views = 0;
  const restless = (plain) =>
    plain.replace('</dl>', `<dt>Views<dd>${++views}</dl>`).replace('/download?', `/download?t=${views}&`);
  site.design.page = restless;
  const { report: first } = await harvest(site.options);

  site.design.page = (plain) =>
    restless(plain).replace('Judge', 'Presiding').replace('Parties', 'Litigants').replace('Role', 'Side');
  site.cases[4].parties[0].role = 'Witness';
  const { report } = await harvest({ ...site.options, details: undefined, refresh: true });
  expect(report).toMatchObject({ columns: first.columns, childTables: first.childTables });
  expect(report.changes).toMatchObject({ added: 0, changed: 1, removed: 0, columns: { restless: ['views'] } });
  expect(site.read('rows.jsonl')[0].judge).toBe('Bench A');
});

test('a page or document that fails in one refresh is no change, and hides none from the next', async () => {
  const site = await serveCourt();
  const options = { ...site.options, files: join(site.folder, 'documents'), refresh: true };
  await harvest(options);
  site.broken.add('/case?no=CV-103').add('/download?no=CV-106');
  site.cases[1].judge = 'Bench Z';
  const { report, output } = await harvest(options);
  expect(report).toMatchObject({ status: 4, changes: { changed: 0 } });
  expect(site.read(basename(output))[1].judge).toBe('Bench B');

  site.broken.clear();
  expect((await harvest(options)).report).toMatchObject({ status: 0, changes: { changed: 1 } });
});

test('a wrapper can read the detail pages, and one that it does not fit gives status 3', async () => {
  const site = await serveCourt();
  const [examples, detailWrapper] = ['examples.csv', 'case.json'].map((name) => join(site.folder, name));
  const pages = site.cases.slice(0, 2).map(({ number }) => join(site.folder, `${number}.html`));
  for (const [at, page] of pages.entries())
    writeFileSync(page, await (await fetch(`${site.options.url}case?no=${site.cases[at].number}`)).text());
  writeFileSync(examples, 'bench,number\nBench A,CV-100\nBench B,CV-103\n');
  await learn(pages, { examples, output: detailWrapper });
  site.design.page = (plain, { number }) => (number === 'CV-133' ? '<h1>Sealed</h1>' : plain);

  const { report } = await harvest({ ...site.options, details: undefined, detailWrapper });
  expect(report).toMatchObject({ status: 3, columns: ['number', 'title', 'url', 'bench', 'number_detail'] });
  expect(site.read('rows.jsonl').map(({ bench }) => bench)).toEqual([
    ...site.cases.slice(0, 11).map(({ judge }) => judge),
    null,
  ]);
});

test('a document is known by its link’s words or by a frame, as well as by its address', () => {
  const markup = `<a href="/1">Order (PDF, 2 MB)</a> <a href="/2">brief.docx</a> <a href="/3">About PDF readers</a>
    <a href="#top">PDF</a> <iframe src="/4.pdf#page=1"></iframe> <iframe src="/map"></iframe>`;
  const found = documentsOnPage(pageFromText(markup, 'http://site.test/case'));
  expect(found.map((url) => new URL(url).pathname)).toEqual(['/1', '/2', '/4.pdf']);
  const row = { url: 'http://site.test/case', order: 'View PDF', order_url: 'http://site.test/5' };
  expect(documentsInRow(row)).toEqual([row.order_url]);
});

test.each([
  ['/a/Annual%20report.PDF', {}, 'Annual-report.pdf'],
  ['/get?id=1', { 'content-type': 'application/pdf' }, 'get.pdf'],
  ['/x', { 'content-disposition': 'attachment; filename="..\\..\\run.exe"' }, 'run-exe.bin'],
  ['/x', { 'content-disposition': "attachment; filename*=UTF-8''%C3%A9t%C3%A9.docx" }, 'été.docx'],
])('names the document at %s', (path, headers, name) => {
  expect(safeName({ url: `http://site.test${path}`, headers }, 'a'.repeat(64))).toBe(`${'a'.repeat(12)}-${name}`);
});
