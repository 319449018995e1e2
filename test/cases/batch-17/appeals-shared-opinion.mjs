// Appeals decided together have a line each, with the same title, date and link, and differ only in docket number and
// county. Some groups cross a page break. The user expects a row for each docket, as the stated total counts them.
export default (h) => {
  const r = h.random(1724);
  const opinions = h.times(84, () => {
    const shared = {
      id: r.serial(),
      title: `${r.firm()} v. Revenue Board`,
      date: h.longDate(r.day('2025-01-01', '2025-11-30')),
    };
    return h.times(r.pick([1, 1, 1, 1, 2, 3]), () => ({
      ...shared,
      ...(h.plain && { id: r.serial() }),
      key: `2025AP${r.serial()}`,
      county: r.pick(['Alder', 'Bracken', 'Culver']),
    }));
  });
  const all = opinions.flat();
  const form = (q) => `<h1>Opinion search</h1>${h.form('/opinions', [h.box('Party name', 'party', q)])}`;
  return {
    look: { name: 'Osthorn Court System', nav: ['Courts', 'Forms', 'Jury service'], footer: ['Privacy', 'Contact'] },
    records: all.map(({ key, title, date, county }) => ({ key, values: { title, date, county } })),
    routes: {
      '/': form,
      '/opinions': (q) => {
        const hits = all.filter((x) => h.has(x.title, q.party));
        const p = h.paged(hits, q, { path: '/opinions', size: 15 });
        const rows = p.items.map((x) =>
          h.tr([`<a href="/opinion?seq=${x.id}">${x.title}</a>`, x.date, x.key, x.county]),
        );
        return `${form(q)}<p>${hits.length} results</p>
${h.table(['Caption', 'Released', 'Docket', 'County'], rows)}${p.pager}`;
      },
      '/opinion': (q) => {
        const x = all.find(({ id }) => id === Number(q.seq));
        return x ? `<h1>${x.title}</h1><p>The order below is affirmed.</p>` : { status: 404 };
      },
    },
  };
};
