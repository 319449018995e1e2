// A Hungarian list of local decrees is one table in pages, broken by a full-width line for each year. A decree's own
// line has only the month and day. The user expects each row to have its year, and no row for a divider.
export default (h) => {
  const r = h.random(1524);
  const months = 'január február március április május június július augusztus szeptember október november december';
  const decrees = h
    .times(147, () => ({ key: `ÖR-${r.serial()}`, date: r.day('2017-01-01', '2025-12-15') }))
    .sort(h.newestFirst)
    .map(({ key, date }) => ({
      key,
      values: {
        year: date.slice(0, 4),
        day: `${months.split(' ')[date.slice(5, 7) - 1]} ${Number(date.slice(8))}`,
        subject: r.pick(['Helyi adók', 'Temetői díjak', 'Közterület-használat', 'Parkolási rend', 'Ebtartás']),
      },
    }));
  const lines = ({ key, values }, i, shown) => {
    const opens = !h.plain && shown[i - 1]?.values.year !== values.year;
    return (
      (opens ? `<tr class="ev"><td colspan="3"><strong>${values.year}. év</strong></td></tr>` : '') +
      h.tr([h.link(key), values.subject, `${h.plain ? `${values.year}. ` : ''}${values.day}.`])
    );
  };
  return {
    look: { lang: 'hu', name: 'Nádasfüred Önkormányzata', nav: ['Testület', 'Ügyintézés'], footer: ['Kapcsolat'] },
    records: decrees,
    routes: {
      '/': (q) => {
        const p = h.paged(decrees, q, { path: '/', size: 30, previous: 'Előző', next: 'Következő' });
        return `<h1>Rendelettár</h1>${h.table(['Szám', 'Tárgy', 'Kihirdetve'], p.items.map(lines))}${p.pager}`;
      },
    },
  };
};
