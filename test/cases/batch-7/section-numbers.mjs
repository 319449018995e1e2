// Rules are numbered 4.1, 4.10 and 4.100, which look like the same decimal but are different rules. The user expects
// each number as it is written.
export default (h) => {
  const r = h.random(7021);
  const all = h.times(120, (i) => ({
    key: `R${r.serial()}`,
    section: h.plain ? `s${i + 1}` : `4.${i + 1}`,
    heading: `${r.pick(['Fees', 'Appeals', 'Records', 'Notices'])} at ${r.place()}`,
  }));
  const page = (q) => {
    const p = h.paged(all, q, { path: '/', size: 50 });
    return `<h1>Administrative code, part four</h1>${h.table(
      ['Section', 'Heading', 'Filing'],
      p.items.map((e) => h.tr([e.section, h.link(e.key, e.heading), e.key])),
    )}${p.pager}`;
  };
  return {
    look: { name: 'Office of Administrative Rules', nav: ['Bulletin', 'Proposed rules'], footer: ['Help'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: { '/': page },
  };
};
