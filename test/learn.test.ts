import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { extract, learn, writeTable } from '../src/index.ts';
import { books, DESIGNS, framed } from './support/catalogue.ts';
import { dredge, parseLines, scratchFolder } from './support/command.ts';

function savePages() {
  const folder = scratchFolder();
  const save = (name, text) => {
    writeFileSync(join(folder, name), text);
    return join(folder, name);
  };
  return {
    folder,
    save,
    first: save('first.html', framed(DESIGNS.table(books(0, 6)))),
    second: save('second.html', framed(DESIGNS.table(books(6, 5)))),
  };
}

test('two typed rows teach a wrapper, and a page that it does not fit ends in status 3', async () => {
  const { folder: cwd, save } = savePages();
  save('rows.csv', 'title,year\nMapping the Tides,1950\nCounting the Orchards,1957\n');
  save('changed.html', framed(DESIGNS.titlesOnly(books(12, 6))));
  const learned = await dredge(['learn', 'first.html', '--examples', 'rows.csv', '-o', 'w.json'], { cwd });
  expect(learned).toMatchObject({ status: 0, stdout: '', stderr: expect.stringContaining('finds 6 records') });

  const read = await dredge(['extract', 'changed.html', 'second.html', '--wrapper', 'w.json', '--format', 'jsonl'], {
    cwd,
  });
  expect(parseLines(read.stdout)).toEqual(books(6, 5).map(({ title, year }) => ({ title, year })));
  expect(read).toMatchObject({ status: 3, stderr: expect.stringMatching(/changed.html: .*"year"/) });
});

test('what extract gives with provenance is a table of examples, as a workbook too', async () => {
  const { folder, first, second } = savePages();
  const { columns, rows } = await extract([first, second], { meta: true });
  const examples = join(folder, 'rows.xlsx');
  await writeTable(examples, {
    columns,
    rows: async function* () {
      yield rows;
    },
  });
  const { wrapper } = await learn([second, first], { examples });
  // The workbook holds prices as numbers, so the examples ask for them without their sign.
  const wanted = books(0, 11).map((book) => ({ ...book, price: book.price.slice(1) }));
  expect((await extract([first, second], { wrapper })).rows).toEqual(wanted);
});

test('rows without a page are given to the page that has them', async () => {
  const { save, first, second } = savePages();
  const examples = save('rows.jsonl', [...books(7, 1), ...books(0, 1)].map((row) => JSON.stringify(row)).join('\n'));
  expect(await learn([first, second], { examples })).toMatchObject({ examples: 2, found: 11 });
});

test('a failed lesson leaves the old wrapper as it was', async () => {
  const { folder, save, first } = savePages();
  const output = join(folder, 'w.json');
  await learn([first], { examples: save('good.csv', 'title\nMapping the Tides\nCounting the Orchards\n'), output });
  const saved = readFileSync(output, 'utf8');
  const bad = learn([first], { examples: save('bad.csv', 'title\nMoping the Tides\n'), from: output, output });
  await expect(bad).rejects.toThrow(/line 2, column "title"/);
  expect(readFileSync(output, 'utf8')).toBe(saved);
});
