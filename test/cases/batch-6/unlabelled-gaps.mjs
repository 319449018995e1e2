// Each result ends in a line of facts with no labels, parted by dots: a court, a date and a citation. Any of them may
// be missing. Each kind should keep to one column.
export default (h) => {
  const r = h.random(6023);
  const maybe = (text) => (h.plain || r.next() < 0.7 ? text : undefined);
  const all = h.times(70, () => ({
    key: `J-${r.serial()}`,
    title: `${r.place()} v ${r.firm()}`,
    court: maybe(r.pick(['High Court', 'Court of Appeal', 'Land Court'])),
    date: maybe(h.longDate(r.day('2019-01-01', '2024-12-31'))),
    cited: maybe(`[${r.int(2019, 2024)}] WLR ${r.int(100, 900)}`),
  }));
  const page = (q) => {
    const p = h.paged(all, q, { path: '/' });
    const items = p.items.map(
      (e) => `<li><h3>${h.link(e.key, e.title)}</h3><code>${e.key}</code>
      <p class="meta">${[e.court, e.date, e.cited]
        .filter(Boolean)
        .map((text) => `<span>${text}</span>`)
        .join(' · ')}</p></li>`,
    );
    return `<h1>Judgments</h1><p>${all.length} judgments</p><ul class="hits">${items.join('')}</ul>${p.pager}`;
  };
  return {
    look: { name: 'Islands Law Library', nav: ['Acts', 'Judgments'], footer: ['Copyright'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: { '/': page },
  };
};
