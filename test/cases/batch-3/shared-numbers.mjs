// A court list has a line for each charge. The first column, a link, is the case number, which up to four lines share
// with the same defendant. The citation tells them apart. Every charge should be a row.
export default (h) => {
  const r = h.random(3024);
  const all = h
    .times(h.plain ? 100 : 48, () => {
      const shared = { number: `CR-${r.serial()}`, defendant: r.firm(), hearing: r.day('2025-10-01', '2025-12-20') };
      return h.times(h.plain ? 1 : r.pick([1, 1, 1, 2, 3, 4]), () => ({
        key: `C${r.serial()}`,
        ...shared,
        charge: r.pick(['Overweight load', 'No permit', 'Unsafe brakes']),
      }));
    })
    .flat();
  const form = (q) => `<h1>Commercial vehicle docket</h1>${h.form('/docket', [h.box('Defendant', 'name', q)])}`;
  return {
    look: { name: 'Municipal Court', nav: ['Pay a fine', 'Jury duty'], footer: ['Contact'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': form,
      '/docket': (q) => {
        const hits = all.filter((e) => h.has(e.defendant, q.name));
        const p = h.paged(hits, q, { path: '/docket' });
        const rows = p.items.map((e) =>
          h.tr([`<a href="/case?no=${e.number}">${e.number}</a>`, e.defendant, e.hearing, e.charge, e.key]),
        );
        return `${form(q)}<p>${hits.length} results</p>
          ${h.table(['Case', 'Defendant', 'Hearing', 'Charge', 'Citation'], rows)}${p.pager}`;
      },
      '/case': (q) => `<h1>${h.esc(q.no)}</h1><p>The file may be read at the clerk's window.</p>`,
    },
  };
};
