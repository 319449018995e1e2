// The page has the orders of the last two years and states their count. A sentence under the pager links to an archive
// of the earlier ones, in the same columns and with pages of its own. The user expects both parts.
export default (h) => {
  const r = h.random(1711);
  const all = h
    .times(158, () => ({
      key: `EO-${r.serial()}`,
      date: r.day('2019-01-01', '2025-11-30'),
      firm: r.firm(),
      action: r.pick(['Consent order', 'Civil penalty', 'Cease and desist']),
    }))
    .sort(h.newestFirst);
  const recent = (x) => h.plain || x.date >= '2024';
  const list = (items, q, path) => {
    const p = h.paged(items, q, { path, size: 25 });
    const rows = p.items.map((x) => h.tr([h.longDate(x.date), h.link(x.key), x.firm, x.action]));
    return `<p>Showing ${p.first} to ${p.last} of ${items.length}</p>
${h.table(['Date', 'Order', 'Respondent', 'Action'], rows, ' class="usa-table"')}${p.pager}`;
  };
  const more = '<p>Orders issued before 2024 are in the <a href="/orders/archive">enforcement orders archive</a>.</p>';
  return {
    look: {
      name: 'Farness Banking Division',
      nav: ['Consumers', 'Industry', 'News'],
      footer: ['Privacy', 'Records'],
      aside: '<aside><h2>See also</h2><a href="/section/3">Press releases</a></aside>',
    },
    records: all.map(({ key, firm, action }) => ({ key, values: { firm, action } })),
    routes: {
      '/': (q) => `<h1>Enforcement orders</h1>${list(all.filter(recent), q, '/')}${h.plain ? '' : more}`,
      '/orders/archive': (q) => `<h1>Enforcement orders archive</h1>
${list(
  all.filter((x) => !recent(x)),
  q,
  '/orders/archive',
)}`,
    },
  };
};
