// Each line starts with its place in the list, and its link carries a signature that differs on every visit. Then
// three bids are added at the top, one closes and one is extended. A refresh should list those five changes alone.
export default (h) => {
  const r = h.random(1723);
  const make = () => ({
    key: `NIT-${r.serial()}`,
    work: `${r.pick(['Road repair', 'Culvert', 'School roof'])} at ${r.place()}`,
    closes: h.longDate(r.day('2027-02-01', '2027-04-30')),
  });
  let all = h.times(78, make);
  const fresh = h.times(3, make);
  const [closed, extended] = [all[30], all[51]];
  const records = () => all.map(({ key, ...values }) => ({ key, values }));
  const sign = () => (h.plain ? '' : `&amp;sp=${r.int(1e9, 2e9).toString(36)}${r.int(1e9, 2e9).toString(36)}`);
  return {
    look: { name: 'Kelmoor Public Works eTenders', nav: ['Corrigenda', 'Results'], footer: ['Site policy', 'Help'] },
    records: records(),
    routes: {
      '/': (q) => {
        const p = h.paged(all, q, { path: '/' });
        const skip = h.plain ? 1 : 0;
        const rows = p.items.map((x, i) =>
          h.tr([`${p.first + i}.`, x.key, `<a href="/view?ref=${x.key}${sign()}">${x.work}</a>`, x.closes].slice(skip)),
        );
        return `<h1>Active tenders</h1><p>Total records: ${all.length}</p>
${h.table(['S.No', 'Reference', 'Work', 'Closing date'].slice(skip), rows, ' class="list_table"')}${p.pager}`;
      },
      '/view': (q) => {
        const x = all.find(({ key }) => key === q.ref);
        return x ? `<h1>${x.key}</h1><p>${x.work}</p><p>Closes ${x.closes}</p>` : { status: 404 };
      },
    },
    then: {
      change() {
        extended.closes = '14 June 2027';
        all = [...fresh, ...all.filter((x) => x !== closed)];
        return records();
      },
      added: fresh.map((x) => x.key),
      changed: [extended.key],
      removed: [closed.key],
    },
  };
};
