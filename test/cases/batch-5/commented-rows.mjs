// The keeper of a list hides withdrawn entries and does not delete them: some in comments, some by display:none. A
// hidden blank line serves as a template. Only the entries that a visitor sees should be rows.
export default (h) => {
  const r = h.random(5019);
  const all = h.times(88, (i) => ({
    key: `AP${r.serial()}`,
    name: r.firm(),
    course: r.pick(['First aid', 'Forklift', 'Asbestos']),
    gone: i % 9 === 4,
  }));
  const row = (e, i) => {
    const cells = [e.key, e.name, e.course];
    if (!e.gone) return h.tr(cells);
    if (h.plain) return '';
    return i % 2 ? `<!-- ${h.tr(cells)} -->` : h.tr(cells, ' style="display: none;"');
  };
  const template = h.plain ? '' : h.tr(['AP00000', 'Provider name', 'Course'], ' hidden');
  return {
    look: { name: 'Training Standards Council', nav: ['Learners', 'Providers'], footer: ['Contact'] },
    records: all.filter((e) => !e.gone).map(({ key, name, course }) => ({ key, values: { name, course } })),
    routes: {
      '/': () =>
        `<h1>Approved providers</h1>${h.table(['Approval', 'Provider', 'Course'], [template, ...all.map(row)])}`,
    },
  };
};
