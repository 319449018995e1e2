// Sealed cases are taken out after the list is cut into pages of twenty, so most pages are short, and one has only a
// single row. There is no total. "Next" goes on to the true end, and every public case should be a row.
export default (h) => {
  const r = h.random(2010);
  const all = h.times(150, (i) => ({
    key: `PR${r.serial()}`,
    estate: `Estate of ${r.pick(['Iris', 'Hugh', 'Mona', 'Carl'])} ${r.place()}`,
    filed: r.day('2024-01-01', '2025-11-01'),
    sealed: !h.plain && i > 20 && i !== 60 && ((i > 60 && i < 80) || r.next() < 0.25),
  }));
  return {
    look: { name: 'Probate Court of Kelmoor County', nav: ['Calendar', 'Forms'], footer: ['Directions'] },
    records: all.filter((e) => !e.sealed).map(({ key, estate, filed }) => ({ key, values: { estate, filed } })),
    routes: {
      '/': (q) => {
        const p = h.paged(all, { page: q.p }, { path: '/' });
        const rows = p.items.filter((e) => !e.sealed).map((e) => h.tr([h.link(e.key), e.estate, e.filed]));
        const to = (n, text) =>
          n < 1 || n > p.pages
            ? `<li class="disabled"><span>${text}</span></li>`
            : `<li><a href="/?p=${n}">${text}</a></li>`;
        return `<h1>Public docket</h1>${h.table(['Case', 'Caption', 'Filed'], rows)}
          <ul class="pager">${to(p.page - 1, 'Previous')}${to(p.page + 1, 'Next')}</ul>`;
      },
    },
  };
};
