// In a debarment list, one cell holds a firm's other names and another its grounds, parted only by line breaks or list
// items with no space between. The user expects each name and ground whole, and not run into the next.
export default (h) => {
  const r = h.random(1322);
  const grounds = ['Fraud', 'Collusion', 'Obstruction', 'Coercion'];
  const all = h.times(78, () => ({
    key: `DB${r.serial()}`,
    name: r.firm(),
    aliases: h.times(r.int(0, 3), r.firm),
    grounds: grounds.slice(r.int(0, 3)).slice(0, r.int(1, 3)),
    from: h.longDate(r.day('2020-01-01', '2025-06-30')),
    until: h.longDate(r.day('2027-01-01', '2033-12-31')),
  }));
  const lines = (texts) => texts.join(h.plain ? '; ' : '<br/>');
  const items = (texts) =>
    h.plain ? lines(texts) : `<ul class="list-unstyled"><li>${texts.join('</li><li>')}</li></ul>`;
  const row = (d) => h.tr([d.key, d.name, lines(d.aliases), items(d.grounds), lines([d.from, d.until])]);
  return {
    look: {
      name: 'Coastal Development Bank',
      nav: ['Projects', 'Procurement', 'Integrity'],
      footer: ['Terms', 'Contact'],
    },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': (q) => {
        const p = h.paged(all, q, { path: '/', size: 30 });
        const head = ['Case', 'Firm', 'Also known as', 'Grounds', 'From<br/>Until'];
        return `<h1>Ineligible firms</h1><p>Displaying ${p.first} - ${p.last} of ${all.length}</p>
${h.table(head, p.items.map(row), ' class="views-table cols-5"')}${p.pager}`;
      },
    },
  };
};
