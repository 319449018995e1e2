// A table of grants whose cells begin with a key for sorting, which the style sheet hides: 20240314 before a date, a
// padded number before an amount, the name in small letters before a name. The user expects the values as they are
// seen, with no key stuck to them.
export default (h) => {
  const r = h.random(1220);
  const all = h
    .times(118, () => ({
      key: `GR-${r.serial()}`,
      body: `${r.place()} ${r.pick(['Rowing Club', 'Village Hall', 'Youth Theatre', 'Food Bank'])}`,
      date: r.day('2022-04-01', '2025-10-31'),
      amount: r.int(30, 1900) * 25,
    }))
    .sort(h.newestFirst);
  const sum = (g) => g.amount.toLocaleString('en-GB');
  const keyed = (key, text) => (h.plain ? text : `<span class="sv">${key}</span>${text}`);
  const row = (g) =>
    h.tr([
      h.link(g.key),
      keyed(g.body.toLowerCase(), g.body),
      keyed(g.date.replaceAll('-', ''), h.longDate(g.date)),
      keyed(String(g.amount).padStart(9, '0'), sum(g)),
    ]);
  return {
    look: {
      name: 'Elsdale Community Fund',
      nav: ['Apply', 'Grants made', 'Stories', 'Trustees'],
      footer: ['Annual reports', 'Safeguarding', 'Privacy'],
      head: '<meta charset="utf-8"><link rel="stylesheet" href="/assets/site.css">',
    },
    never: all.map((g) => `${g.body.toLowerCase()} ${g.body}`),
    records: all.map((g) => ({ key: g.key, values: { body: g.body, date: h.longDate(g.date), amount: sum(g) } })),
    routes: {
      '/': (q) => {
        const p = h.paged(all, q, { path: '/', size: 50 });
        const head = ['Reference', 'Recipient', 'Awarded', 'Amount (£)'];
        return `<h1>Grants made</h1><p>Showing ${p.first} to ${p.last} of ${all.length} grants</p>
<div class="table-wrap">${h.table(head, p.items.map(row), ' class="data sortable"')}</div>${p.pager}`;
      },
      '/assets/site.css': () => ({
        headers: { 'content-type': 'text/css' },
        body: '.table-wrap{overflow-x:auto}.data{border-collapse:collapse}.sortable .sv{display:none}',
      }),
    },
  };
};
