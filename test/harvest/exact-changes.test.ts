import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DESIGNS, dayAfter, mooring, STYLES, serveMoorings } from '../support/weekly.ts';

const brief = (changes) => changes.map((row) => [row._change, row.number, ...(row._changed ?? [])].join(' ')).sort();

test('a renewal of every record is listed, and a counter and a slow clock beside it are not', async () => {
  let [views, hour] = [0, 7];
  const more = ({ id }) =>
    `<dt>Seen<dd>${id + views++}<dt>Printed<dd>${new Date().toISOString().slice(0, 10)} ${hour}:${10 + (id % 40)}`;
  const site = await serveMoorings(12, { more });
  await site.run({ details: true });
  hour++;
  for (const it of site.records) Object.assign(it, { begins: it.expires, expires: it.expires.replace('2022', '2023') });
  expect((await site.run()).changes).toMatchObject({ changed: 12, columns: { restless: ['seen', 'printed'] } });
  expect(brief(await site.changes())).toEqual(site.records.map((it) => `changed ${it.number} begins expires`).sort());
});

test('a day and month that change places in one record are a change', async () => {
  const site = await serveMoorings(20, { style: STYLES[1] });
  site.records[4].issued = '2019-03-04';
  await site.run();
  site.records[4].issued = '2019-04-03';
  await site.run();
  expect(await site.changes()).toMatchObject([{ issued: '4/3/2019', _old_issued: '3/4/2019' }]);
});

test('rows with no link or key are known again in another spelling', async () => {
  const list = (rows) =>
    `<table><tr><th>Holder<th>Issued<th>Fee</tr>${rows.map((it) => `<tr><td>${it.holder}<td>${it.issued}<td>${it.fee}</tr>`).join('')}</table>`;
  const site = await serveMoorings(24, { design: { ...DESIGNS[0], list } });
  for (const [at, it] of site.records.entries()) it.holder = site.records[at % 8].holder;
  await site.run();
  site.style = STYLES[3];
  expect((await site.run()).changes).toMatchObject({ added: 0, changed: 0, removed: 0 });
});

test('a column named like an id that only numbers the rows is no key, and its shift no change', async () => {
  const place = ({ number }) => site.records.findIndex((it) => it.number === number) + 1;
  const list = (rows) =>
    `<table><tr><th>No.<th>Mooring<th>Holder<th>Fee</tr>${rows.map((it) => `<tr><td>${place(it)}<td>${it.number}<td>${it.holder}<td>${it.fee}</tr>`).join('')}</table>`;
  const site = await serveMoorings(24, { design: { ...DESIGNS[0], list } });
  await site.run();
  site.records[20].fee++;
  site.records.splice(15, 0, mooring(90));
  await site.run();
  expect(await site.changes()).toMatchObject([
    { _change: 'added', mooring: mooring(90).number },
    { _change: 'changed', _changed: ['fee'] },
  ]);
});

test('one record at a new address is no change, and the table has that address', async () => {
  const site = await serveMoorings(12);
  await site.run();
  site.records[3].id = 777;
  expect((await site.run()).changes).toMatchObject({ added: 0, changed: 0, removed: 0 });
  expect(site.written().map(({ url }) => url)).toContain(`${site.url}mooring?id=777`);
});

test('a design that one page cannot match to the columns is learned anew, and matched by its records', async () => {
  const site = await serveMoorings(25);
  const { columns } = await site.run();
  const list = (rows) =>
    `<ul>${rows.map((it) => `<li><a href="${it.link}">${it.holder.toUpperCase()}</a><h4>${it.fee}</h4><h5>${it.issued}</h5><p>${it.state}</p><h6>${it.number}</h6></li>`).join('')}</ul>`;
  Object.assign(site, { design: { ...DESIGNS[1], list }, style: STYLES[3] });
  site.records[6].state = 'Revoked';
  expect(await site.run()).toMatchObject({ status: 0, columns });
  expect(brief(await site.changes())).toEqual([`changed ${site.records[6].number} state`]);
});

const EDITS = {
  holder: (it) => (it.holder += ' Ltd'),
  fee: (it) => (it.fee += 0.25),
  issued: (it) => (it.issued = dayAfter(3000 + it.id)),
  state: (it) => (it.state = it.state === 'Active' ? 'Lapsed' : 'Active'),
  expires: (it) => (it.expires = `${Number(it.expires.slice(0, 4)) + 4}${it.expires.slice(4)}`),
  checks: (it) => it.checks.push({ day: dayAfter(2000 + it.checks.length), by: 'Warden Lowe' }),
};

const week = fc.record({
  design: fc.constantFrom(...DESIGNS.keys()),
  style: fc.constantFrom(...STYLES.keys()),
  added: fc.nat(2),
  edits: fc.uniqueArray(fc.tuple(fc.nat(11), fc.constantFrom('removed', ...Object.keys(EDITS))), {
    selector: ([at]) => at,
    maxLength: 3,
  }),
});

test('random edits, respellings and redesigns over several runs give exactly the true changes', async () => {
  const property = fc.asyncProperty(fc.array(week, { minLength: 3, maxLength: 3 }), async (weeks) => {
    const site = await serveMoorings(20);
    const { columns, childTables } = await site.run({ details: true });
    let made = site.records.length;
    for (const { design, style, added, edits } of weeks) {
      const edited = edits.map(([at, edit]) => [site.records[at], edit] as const);
      for (const [it, edit] of edited) if (edit !== 'removed') EDITS[edit](it);
      const fresh = Array.from({ length: added }, () => mooring(made++)).reverse();
      const kept = site.records.filter((it) => !edited.some(([other, edit]) => other === it && edit === 'removed'));
      Object.assign(site, { records: [...fresh, ...kept], design: DESIGNS[design], style: STYLES[style] });
      expect(await site.run()).toMatchObject({ status: 0, records: site.records.length, columns, childTables });
      expect(brief(await site.changes())).toEqual(
        [
          ...fresh.map((it) => `added ${it.number}`),
          ...edited.map(([it, edit]) => (edit === 'removed' ? `removed ${it.number}` : `changed ${it.number} ${edit}`)),
        ].sort(),
      );
    }
  });
  await fc.assert(property, { seed: 18, numRuns: Number(process.env.TRIALS ?? 3), endOnFailure: true });
});
