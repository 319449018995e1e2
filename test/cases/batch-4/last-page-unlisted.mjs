// The pager rounds down, so its numbers stop at 6 though seven rows remain. "Next" is there whenever a page is full,
// and leads to them. No total is stated. Every memorial should be a row.
export default (h) => {
  const r = h.random(4010);
  const all = h.times(127, () => ({
    key: `GR${r.serial()}`,
    name: `${r.pick(['Edith', 'Walter', 'Ada'])} ${r.place()}`,
    year: String(r.int(1880, 1975)),
    section: r.pick(['North', 'Chapel', 'Yew Walk']),
  }));
  const page = (q) => {
    const at = Math.max(1, Number.parseInt(q.pg) || 1);
    const some = all.slice(at * 20 - 20, at * 20);
    const to = (n, text) => `<a href="?pg=${n}">${text}</a>`;
    const numbers = h.times(h.plain ? 7 : 6, (i) => (i + 1 === at ? `<b>[${at}]</b>` : to(i + 1, i + 1)));
    return `<h1>Burial register</h1>${h.table(
      ['Grave', 'Name', 'Year', 'Section'],
      some.map((e) => h.tr(Object.values(e))),
    )}
      <p align="center">${at > 1 ? to(at - 1, 'Prev') : ''} ${numbers.join(' | ')}
      ${some.length === 20 ? to(at + 1, 'Next') : ''}</p>`;
  };
  return {
    look: { name: 'Old Town Cemetery Trust', nav: ['History', 'Map'], footer: ['Contact'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: { '/': page },
  };
};
