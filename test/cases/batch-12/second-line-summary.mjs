// Each bill takes two lines of the table: its number, sponsor and stage, and under them one wide cell with its
// summary. A few bills have no summary. The user expects one row a bill, with its own summary in it.
export default (h) => {
  const r = h.random(1124);
  const acts = ['Raises the fee for', 'Sets up a study of', 'Repeals the limit on', 'Requires yearly reports on'];
  const things = ['ferry crossings', 'school meals', 'rural broadband', 'hunting permits'];
  const all = h.times(94, (i) => ({
    key: `HB ${1001 + i}`,
    sponsor: `${r.pick(['Finance', 'Transport', 'Education'])} Committee`,
    stage: r.pick(['Introduced', 'Second reading', 'Enrolled']),
    date: h.longDate(r.day('2025-01-10', '2025-05-30')),
    summary: i % 9 === 4 ? undefined : `${r.pick(acts)} ${r.pick(things)} in ${r.place()} County`,
  }));
  const lines = (b, i) => {
    const cells = [h.link(b.key), b.sponsor, b.stage, b.date];
    const shade = i % 2 ? ' bgcolor="#eeeeee"' : '';
    if (h.plain) return h.tr([...cells, b.summary ?? ''], shade);
    return h.tr(cells, shade) + (b.summary ? `<tr${shade}><td></td><td colspan="3"><i>${b.summary}</i></td></tr>` : '');
  };
  const head = ['Bill', 'Sponsor', 'Stage', 'Last action', ...(h.plain ? ['Summary'] : [])];
  return {
    look: {
      name: 'Marholt House of Delegates',
      nav: ['Members', 'Committees', 'Bills', 'Calendars'],
      footer: ['Visiting', 'Disclaimer', 'Webmaster'],
    },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': (q) => {
        const p = h.paged(all, q, { path: '/', size: 25 });
        return `<h1>House bills, 2025 session</h1><p>Bills ${p.first} to ${p.last} of ${all.length}</p>
${h.table(head, p.items.map(lines), ' width="100%" cellspacing="0"')}${p.pager}`;
      },
    },
  };
};
