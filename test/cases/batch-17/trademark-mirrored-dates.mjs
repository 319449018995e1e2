// The form starts on the last month. Its date boxes have no names: on submit a script copies them, as ISO dates, into
// hidden fields, and blank ones mean the last month too. The user expects everything since the journal began.
export default (h) => {
  const r = h.random(1707);
  const all = h
    .times(144, () => ({
      key: `TM${r.serial()}`,
      mark: r.place().toUpperCase(),
      owner: r.firm(),
      date: r.day('2022-01-01', '2025-11-30'),
    }))
    .sort(h.newestFirst);
  const range = (q) => [q.p1 || (h.plain ? '2022-01-01' : '2025-11-01'), q.p2 || '2025-11-30'];
  const field = (label, name, iso) => `<label for="v${name}">${label}</label> <input id="v${name}" class="datepicker"
placeholder="dd.mm.yyyy" value="${h.esc(iso.split('-').reverse().join('.'))}">
<input type="hidden" name="${name}" value="${h.esc(iso)}">`;
  const form = (q) => `<h1>Trade marks journal</h1><p>Applications published since 1 January 2022.</p>
<form id="journal" action="/journal">${field('Published from', 'p1', range(q)[0])} ${field('to', 'p2', range(q)[1])}
<button>Search</button></form><script>
document.getElementById('journal').addEventListener('submit', ({ target }) => {
  for (const name of ['p1', 'p2']) {
    const parts = document.getElementById('v' + name).value.split('.').reverse();
    target[name].value = parts.length === 3 ? parts.map((part) => part.padStart(2, '0')).join('-') : '';
  }
});
</script>`;
  return {
    look: { name: 'Ulfleet Marks Office', nav: ['Apply', 'Oppose', 'Renew'], footer: ['Terms', 'Contact'] },
    records: all.map(({ key, mark, owner }) => ({ key, values: { mark, owner } })),
    routes: {
      '/': form,
      '/journal': (q) => {
        const [from, to] = range(q);
        const hits = all.filter((x) => x.date >= from && x.date <= to);
        const p = h.paged(hits, q, { path: '/journal' });
        const rows = p.items.map((x) => h.tr([x.key, x.mark, x.owner, h.longDate(x.date)]));
        return `${form(q)}<p>${hits.length} marks</p>${h.table(['No.', 'Mark', 'Owner', 'Published'], rows)}${p.pager}`;
      },
    },
  };
};
