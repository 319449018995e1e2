// One page has two tables of bids with the same columns, open ones and closed ones, and each has a pager of its own.
// Turning one table's page leaves the other where it was. The user expects every bid of both, once each.
export default (h) => {
  const r = h.random(1210);
  const bid = (from, to) => () => ({
    key: `IFB-${r.serial()}`,
    date: r.day(from, to),
    title: `${r.pick(['Culvert lining', 'Road salt', 'Fleet tires', 'Roof coating', 'Mowing'])}, ${r.place()} yard`,
    office: r.pick(['Public Works', 'Parks', 'Facilities', 'Transit']),
  });
  const open = h.times(27, bid('2027-01-11', '2027-04-30')).sort(h.newestFirst);
  const closed = h.times(94, bid('2024-02-01', '2026-11-30')).sort(h.newestFirst);
  const blocks = h.plain
    ? [['All bids', [...open, ...closed]]]
    : [
        ['Open bids', open],
        ['Closed bids', closed],
      ];
  const page = (q) => {
    const sent = (q.page ?? '').split(',');
    const at = blocks.map((_, b) => Math.max(0, Number.parseInt(sent[b]) || 0));
    const view = ([heading, list], b) => {
      const pages = Math.ceil(list.length / 10);
      const to = (number, text) => `<li class="pager__item">
<a href="?page=${encodeURIComponent(at.with(b, number).join(','))}">${text}</a></li>`;
      const numbers = h
        .times(pages, (n) => (n === at[b] ? `<li class="pager__item is-active">${n + 1}` : to(n, n + 1)))
        .filter((_, n) => Math.abs(n - at[b]) <= 2);
      const rows = list
        .slice(at[b] * 10, at[b] * 10 + 10)
        .map((x) => h.tr([h.link(x.key), x.title, x.office, h.longDate(x.date)]));
      return `<section class="block block-views"><h2>${heading}</h2><div class="view-content">
${h.table(['Bid number', 'Title', 'Department', 'Due'], rows, ' class="views-table cols-4"')}</div>
<nav class="pager" aria-label="Pagination"><ul class="pager__items">${at[b] > 0 ? to(at[b] - 1, '‹ Previous') : ''}
${numbers.join('')}${at[b] + 1 < pages ? to(at[b] + 1, 'Next ›') : ''}</ul></nav></section>`;
    };
    return `<h1>Bid opportunities</h1><p>Sealed bids are opened in Room 12.</p>${blocks.map(view).join('')}`;
  };
  return {
    look: {
      name: 'Osgarth County Purchasing',
      nav: ['Vendors', 'Bids', 'Surplus', 'Policies'],
      footer: ['Open records', 'Privacy', 'Contact'],
      head: '<meta charset="utf-8"><style>.pager__item{display:inline;margin:.4em}</style>',
    },
    records: [...open, ...closed].map(({ key, date, title, office }) => ({
      key,
      values: { title, office, due: h.longDate(date) },
    })),
    routes: { '/': page },
  };
};
