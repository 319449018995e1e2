// A diary of meetings shows one month, with links to the month before and the month after. It opens on October, there
// is nothing in August, and the links stop at the ends of the diary. The meetings of every month should be rows.
export default (h) => {
  const r = h.random(4011);
  const months = h.times(15, (i) => new Date(Date.UTC(2024, 9 + i)).toISOString().slice(0, 7));
  const all = months
    .filter((month) => h.plain || month !== '2025-08')
    .flatMap((month) =>
      h.times(r.int(4, 9), () => ({
        key: `MT${r.serial()}`,
        date: r.day(`${month}-01`, `${month}-28`),
        body: r.pick(['Cabinet', 'Audit Committee', 'Licensing Panel']),
        room: r.pick(['Chamber', 'Room 2', 'Guildhall']),
      })),
    )
    .sort((a, b) => a.date.localeCompare(b.date));
  const title = (month) => h.longDate(`${month}-01`).slice(2);
  const page = (q) => {
    const at = months.indexOf(q.month ?? (h.plain ? months[0] : '2025-10'));
    if (at < 0) return '<h1>Meetings</h1><p>The diary does not cover that month.</p>';
    const to = (n, text) => (months[n] ? `<a href="/?month=${months[n]}">${text}</a>` : '');
    const rows = all
      .filter((e) => e.date.startsWith(months[at]))
      .map((e) => h.tr([h.longDate(e.date), h.link(e.key, e.body), e.room, e.key]));
    return `<h1>Meetings</h1><div class="month-nav">${to(at - 1, 'Previous month')} <h2>${title(months[at])}</h2>
      ${to(at + 1, 'Next month')}</div>
      ${rows.length ? h.table(['Date', 'Meeting', 'Venue', 'Ref'], rows) : '<p>No meetings this month.</p>'}`;
  };
  return {
    look: { name: 'Democracy in Farbury', nav: ['Councillors', 'Petitions'], footer: ['Contact'] },
    records: all.map(({ key, date, ...rest }) => ({ key, values: { ...rest, date: h.longDate(date) } })),
    routes: { '/': page },
  };
};
