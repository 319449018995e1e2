// For screen readers, each link and tag holds words that are not shown, such as "(opens in a new window)", and icons
// are ligatures of a font, such as "open_in_new". Each row should have what is shown, and none of those words.
export default (h) => {
  const r = h.random(2019);
  const all = h.times(73, () => ({
    key: `URN${r.serial()}`,
    school: `${r.place()} ${r.pick(['Primary', 'Academy', 'High School'])}`,
    grade: r.pick(['Good', 'Outstanding', 'Inadequate']),
    date: h.longDate(r.day('2021-01-01', '2025-11-01')),
  }));
  const spoken = (text) => (h.plain ? '' : `<span class="visually-hidden">${text}</span>`);
  const extra = h.plain
    ? ''
    : `${spoken('(opens in a new window)')}<i class="material-icons" aria-hidden="true">open_in_new</i>`;
  const item = (
    e,
  ) => `<li class="search-result"><h3><a href="/record/${e.key}" target="_blank">${e.school}${extra}</a></h3>
    <p><strong class="tag">${spoken('Overall rating')}${e.grade}</strong></p>
    <ul><li>Reference: ${e.key}</li><li>Latest report: <time>${e.date}</time></li></ul></li>`;
  const head = `<meta charset="utf-8"><style>
    .material-icons{font-size:0}.material-icons:after{content:"↗";font-size:14px}
    .visually-hidden{position:absolute;width:1px;height:1px;overflow:hidden;clip:rect(0 0 0 0)}</style>`;
  return {
    look: { name: 'Schools Inspectorate', nav: ['Parents', 'Framework'], footer: ['Accessibility'], head },
    never: ['opens in a new window', 'open_in_new'],
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': (q) => {
        const p = h.paged(all, q, { path: '/' });
        return `<h1>Inspection reports</h1><p>${all.length} results</p>
          <ul class="results">${p.items.map(item).join('')}</ul>${p.pager}`;
      },
    },
  };
};
