// A list of enforcement notices numbers its pages from nought in the address, so that "2" leads to page=1. The address
// that the user copied is that of the third page. There is no total. Every notice should be a row.
export default (h) => {
  const r = h.random(1009);
  const all = h
    .times(87, () => ({
      key: `EN${r.serial()}`,
      firm: r.firm(),
      date: r.day('2022-01-01', '2025-11-01'),
      type: r.pick(['Improvement', 'Prohibition', 'Penalty']),
    }))
    .sort(h.newestFirst);
  const field = (name, html) =>
    `<div class="views-field views-field-${name}"><span class="field-content">${html}</span></div>`;
  const row = (e) => `<div class="views-row">${field('title', h.link(e.key, e.firm))}${field('ref', e.key)}
    ${field('type', e.type)}${field('created', `<time datetime="${e.date}">${h.longDate(e.date)}</time>`)}</div>`;
  const to = (n, text) => `<li class="pager__item"><a href="?page=${n}">${text}</a></li>`;
  return {
    look: { name: 'Workplace Safety Inspectorate', nav: ['Guidance', 'Report', 'About'], footer: ['Accessibility'] },
    start: h.plain ? '/notices' : '/notices?page=2',
    records: all.map(({ key, date, ...rest }) => ({ key, values: { ...rest, date: h.longDate(date) } })),
    routes: {
      '/': () => '<h1>Welcome</h1><p><a href="/notices">Public records</a></p>',
      '/notices': (q) => {
        const at = Math.max(0, Number.parseInt(q.page) || 0);
        const rows = all
          .slice(at * 10, at * 10 + 10)
          .map(row)
          .join('');
        if (!rows) return '<h1>Enforcement notices</h1><div class="view-empty">There are no notices.</div>';
        const numbers = h.times(9, (n) =>
          n === at ? `<li class="pager__item is-active">${n + 1}</li>` : to(n, n + 1),
        );
        return `<h1>Enforcement notices</h1><div class="view-content">${rows}</div><nav class="pager"><ul>
          ${at > 0 ? to(0, '« First') + to(at - 1, '‹‹') : ''}${numbers.join('')}
          ${at < 8 ? to(at + 1, '››') + to(8, 'Last »') : ''}</ul></nav>`;
      },
    },
  };
};
