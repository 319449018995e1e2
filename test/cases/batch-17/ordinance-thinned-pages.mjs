// The server cuts the list into pages of twenty and only then drops the drafts, so pages are short by uneven amounts
// and page 4 is empty but for its pager. No total is given. The user expects the ordinances of the later pages too.
export default (h) => {
  const r = h.random(1710);
  const all = h.times(180, (i) => ({
    key: `ORD-${r.serial()}`,
    title: `${r.pick(['Rezoning', 'Parking', 'Sewer rates'])} in ${r.place()}`,
    adopted: h.longDate(r.day('2020-01-01', '2025-11-30')),
    draft: r.next() < 0.3 || (i >= 60 && i < 80),
  }));
  const open = (list) => list.filter((x) => !x.draft);
  const page = (q) => {
    const p = h.paged(h.plain ? open(all) : all, q, { path: '/' });
    const items = open(p.items).map(
      (x) => `<div class="views-row"><h3>${h.link(x.key, x.title)}</h3>
<div class="field--number">${x.key}</div><div class="field--adopted">Adopted ${x.adopted}</div></div>`,
    );
    const newer = p.page > 1 ? `<a href="/?page=${p.page - 1}" rel="prev">‹ Previous</a>` : '';
    const older = p.page < p.pages ? `<a href="/?page=${p.page + 1}" rel="next">Next ›</a>` : '';
    return `<h1>Ordinances</h1><div class="view-content">${items.join('')}</div>
<nav class="pager">${newer} <span>Page ${p.page}</span> ${older}</nav>`;
  };
  return {
    look: { name: 'Town of Elsbury', nav: ['Government', 'Departments', 'Agendas'], footer: ['Site map', 'Contact'] },
    records: open(all).map(({ key, title, adopted }) => ({ key, values: { title, adopted } })),
    routes: { '/': page },
  };
};
