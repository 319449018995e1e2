// An Oracle form needs two dates, written as 05-Mar-2025 and at most 92 days apart. It says which years it holds.
// Every application should be a row.
export default (h) => {
  const r = h.random(8005);
  const months = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');
  const shown = (iso) => `${iso.slice(8)}-${months[iso.slice(5, 7) - 1]}-${iso.slice(0, 4)}`;
  const read = (text = '') => {
    const [, day, name, year] = text.match(/^(\d\d?)-([a-z]{3})-(\d{4})$/i) ?? [];
    const month = months.findIndex((own) => own.toLowerCase() === name?.toLowerCase());
    return month < 0 ? Number.NaN : Date.UTC(year, month, day);
  };
  const all = h
    .times(124, () => ({
      key: `DA${r.serial()}`,
      date: r.day('2024-01-01', '2025-12-31'),
      site: `${r.int(1, 200)} ${r.place()} Street`,
    }))
    .sort(h.newestFirst);
  const form = (
    q,
  ) => `<h1>Development applications</h1><p>Applications lodged in 2024 and 2025. Search up to 92 days at a time.</p>
    ${h.form('/pls/da.results', [`${h.box('Lodged from', 'p_from', q)} (DD-MON-YYYY)`, `${h.box('Lodged to', 'p_to', q)} (DD-MON-YYYY)`])}`;
  return {
    look: { name: 'Shire of Cordale', nav: ['Rates', 'Building'], footer: ['Disclaimer'] },
    records: all.map((e) => ({ key: e.key, values: { site: e.site, date: shown(e.date) } })),
    routes: {
      '/': form,
      '/pls/da.results': (q) => {
        const [from, to] = [read(q.p_from), read(q.p_to)];
        if (!h.plain && !(to >= from && to - from <= 92 * 86_400_000))
          return `${form(q)}<p class="error">Enter two valid dates, no more than 92 days apart.</p>`;
        const hits = all.filter((e) => !(Date.parse(e.date) < from || Date.parse(e.date) > to));
        return (
          form(q) +
          (hits.length > 0
            ? h.table(
                ['Application', 'Property', 'Lodged'],
                hits.map((e) => h.tr([e.key, e.site, shown(e.date)])),
              )
            : '<p>No data found.</p>')
        );
      },
    },
  };
};
