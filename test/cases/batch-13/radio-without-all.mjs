// An exclusion list searched by a radio button with no "all": Companies is chosen at first, and the others are Vessels
// and Aircraft. Each kind has columns of its own. The user expects all three kinds in the one table.
export default (h) => {
  const r = h.random(1308);
  const kinds = {
    Companies: { count: 71, head: 'Trade', name: r.firm, facts: ['Haulage', 'Metals', 'Chemicals'] },
    Vessels: { count: 38, head: 'Hull type', name: () => `MV ${r.place()} Star`, facts: ['Tanker', 'Bulk carrier'] },
    Aircraft: { count: 12, head: 'Engines', name: () => `${r.place()} Flyer`, facts: ['Twin jet', 'Turboprop'] },
  };
  const all = Object.entries(kinds).flatMap(([kind, { count, name, facts }]) =>
    h.times(count, () => ({
      key: `XL-${r.serial()}`,
      kind,
      name: name(),
      fact: r.pick(facts),
      date: h.longDate(r.day('2018-01-01', '2025-10-30')),
    })),
  );
  const form = (q) => `<h1>Search the exclusion list</h1><form action="/list"><fieldset class="form-group">
<legend>What are you looking for?</legend>${Object.keys(kinds)
    .map(
      (kind) => `<div class="radios__item">
<input type="radio" name="subject" id="${kind}" value="${kind}"${kind === (q.subject ?? 'Companies') ? ' checked' : ''}>
<label for="${kind}">${kind}</label></div>`,
    )
    .join('')}</fieldset>
<div class="form-group">${h.box('Name (optional)', 'name', q)}</div><button class="button">Search</button></form>`;
  return {
    look: { name: 'Port Security Office', nav: ['Guidance', 'Notices', 'Appeals'], footer: ['Cookies', 'Contact'] },
    records: all.map((x) => ({ key: x.key, values: { name: x.name, date: x.date, fact: [x.fact] } })),
    routes: {
      '/': form,
      '/list': (q) => {
        const kind = Object.hasOwn(kinds, q.subject) ? q.subject : 'Companies';
        const hits = all.filter((x) => (h.plain || x.kind === kind) && h.has(x.name, q.name));
        if (hits.length === 0) return `${form(q)}<p>There are no matching entries.</p>`;
        const p = h.paged(hits, q, { path: '/list' });
        const rows = p.items.map((x) => h.tr([x.key, x.name, x.fact, x.date]));
        return `${form(q)}<h2>${hits.length} results</h2>
${h.table(['Entry', 'Name', kinds[kind].head, 'Listed on'], rows)}${p.pager}`;
      },
    },
  };
};
