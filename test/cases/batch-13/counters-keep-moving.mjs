// Each line of a Joomla list has a running number and a link with a fresh visit code. Then three permits are added at
// the top, which moves every number on, and one is revoked. The user expects a refresh to list only those four.
export default (h) => {
  const r = h.random(1324);
  const make = () => ({
    key: `QP-${r.serial()}`,
    firm: r.firm(),
    site: `${r.place()} Quarry`,
    status: 'In force',
    stone: r.pick(['Granite', 'Limestone', 'Slate', 'Gravel']),
  });
  const [all, fresh] = [h.times(76, make), h.times(3, make)];
  const revoked = all[31];
  const records = () => all.map(({ key, ...values }) => ({ key, values }));
  const page = (q) => {
    const p = h.paged(all, q, { path: '/' });
    const visit = h.plain ? '' : `?sid=${r.int(1e11, 9e11).toString(16)}`;
    const rows = p.items.map((one, i) =>
      h.tr(
        [
          ...(h.plain ? [] : [p.first + i]),
          `<a href="/record/${one.key}${visit}">${one.key}</a>`,
          one.firm,
          one.site,
          one.stone,
          one.status,
        ],
        ` class="cat-list-row${i % 2}"`,
      ),
    );
    const head = [...(h.plain ? [] : ['S. No.']), 'Permit', 'Holder', 'Site', 'Mineral', 'Status'];
    return `<div class="category-list"><h1>Quarry permits</h1>${h.table(head, rows, ' class="category table"')}
<p class="counter">Page ${p.page} of ${p.pages}</p>${p.pager}</div>`;
  };
  return {
    look: { name: 'Directorate of Mines', nav: ['Acts and Rules', 'Permits', 'Tenders'], footer: ['Policies', 'Help'] },
    records: records(),
    routes: { '/': page },
    then: {
      change() {
        revoked.status = 'Revoked';
        all.unshift(...fresh);
        return records();
      },
      added: fresh.map(({ key }) => key),
      changed: [revoked.key],
    },
  };
};
