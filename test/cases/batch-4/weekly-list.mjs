// A weekly list needs a week, and a choice between applications validated and decided in it. Some are in both lists,
// in different weeks, and the oldest only among the decided. Each application should be one row.
export default (h) => {
  const r = h.random(4002);
  const weeks = h.times(10, (i) => h.longDate(new Date(Date.UTC(2025, 10, 24 - 7 * i)).toISOString().slice(0, 10)));
  const all = h.times(115, () => {
    const validated = r.int(0, h.plain ? 9 : 13);
    return {
      key: `PL${r.serial()}`,
      site: `${r.place()} Farm`,
      work: r.pick(['Stables', 'Slurry store', 'Two cottages']),
      validated,
      decided: validated - 4,
    };
  });
  const radio = (value, text, q) => `<label><input type="radio" name="dateType" value="${value}"
    ${(q.dateType ?? 'validated') === value ? 'checked' : ''}> ${text} in this week</label>`;
  const form = (q) =>
    `<h1>Weekly list</h1>${h.form('/weekly', [
      h.select('Week beginning', 'week', weeks, q.week),
      radio('validated', 'Validated', q) + radio('decided', 'Decided', q),
    ])}`;
  return {
    look: { name: 'High Moor National Park', nav: ['Visiting', 'Planning'], footer: ['Contact'] },
    records: all.map(({ key, site, work }) => ({ key, values: { site, work } })),
    routes: {
      '/': form,
      '/weekly': (q) => {
        const event = q.dateType === 'decided' ? 'decided' : 'validated';
        const rows = all
          .filter((e) => q.week && weeks[e[event]] === q.week)
          .map((e) => h.tr([h.link(e.key), e.site, e.work]));
        return (
          form(q) + (rows.length ? h.table(['Reference', 'Location', 'Proposal'], rows) : '<p>None this week.</p>')
        );
      },
    },
  };
};
