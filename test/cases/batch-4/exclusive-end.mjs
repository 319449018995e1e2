// A search of opinions lists at most thirty, and says so. Its two date fields leave out the last day, so that one day
// searched against itself finds nothing. Opinions come in clumps on sitting days. Each should be a row.
export default (h) => {
  const r = h.random(4004);
  const days = [...new Set(h.times(60, () => r.day('2025-01-01', '2025-10-31')))];
  const all = days
    .flatMap((date) =>
      h.times(r.int(1, 6), () => ({ key: `25-${r.serial()}`, date, caption: `${r.place()} v. ${r.firm()}` })),
    )
    .sort(h.newestFirst);
  const field = (label, name, q) =>
    `<label>${label} <input type="date" name="${name}" value="${h.esc(q[name])}"></label>`;
  const form = (q) => `<h1>Opinions</h1><form action="/opinions">${field('Start date', 'start', q)}
    ${field('End date', 'end', q)} <input type="submit" value="Search"></form>`;
  return {
    look: { name: 'Court of Appeals', nav: ['Judges', 'Rules', 'Oral argument'], footer: ['Contact'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': form,
      '/opinions': (q) => {
        const hits = all.filter(
          (e) => e.date >= (q.start ?? '') && (!q.end || e.date < q.end || (h.plain && e.date === q.end)),
        );
        if (hits.length === 0) return `${form(q)}<p>No opinions found.</p>`;
        const rows = hits.slice(0, 30).map((e) => h.tr([h.link(e.key), e.date, e.caption]));
        return `${form(q)}${hits.length > 30 ? '<p class="note">Results are limited to 30 opinions.</p>' : ''}
          ${h.table(['Docket', 'Released', 'Caption'], rows)}`;
      },
    },
  };
};
