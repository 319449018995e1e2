// A Turkish search of tenders shows the newest 75 matches on three pages, and gives no count and no warning. Its
// dates, written day.month.year, can narrow it. Every tender should be a row.
export default (h) => {
  const r = h.random(6002);
  const shown = (iso) => iso.split('-').reverse().join('.');
  const all = h
    .times(187, () => ({
      key: `İKN-${r.serial()}`,
      date: r.day('2021-01-01', '2024-12-31'),
      work: `${r.place()} ${r.pick(['yol yapımı', 'içme suyu hattı', 'okul onarımı'])}`,
    }))
    .sort(h.newestFirst);
  const form = (q) => `<h1>İhale arama</h1><form action="/ihale"><table><tr>
    <td>${h.box('Başlangıç tarihi', 'bas', q, ' placeholder="gg.aa.yyyy"')}</td>
    <td>${h.box('Bitiş tarihi', 'bit', q, ' placeholder="gg.aa.yyyy"')}</td>
    <td><input type="submit" value="Ara"></td></tr></table></form>`;
  return {
    look: { name: 'İl Özel İdaresi', lang: 'tr', nav: ['Kurumsal', 'Duyurular'], footer: ['İletişim'] },
    records: all.map((e) => ({ key: e.key, values: { work: e.work, date: shown(e.date) } })),
    routes: {
      '/': form,
      '/ihale': (q) => {
        if ([q.bas, q.bit].some((day) => day && !/^\d\d\.\d\d\.\d{4}$/.test(day)))
          return `${form(q)}<p>Geçersiz tarih.</p>`;
        const [from, to] = [q.bas || '01.01.1900', q.bit || '31.12.2999'].map((day) =>
          day.split('.').reverse().join('-'),
        );
        const hits = all.filter((e) => e.date >= from && e.date <= to).slice(0, h.plain ? all.length : 75);
        if (hits.length === 0) return `${form(q)}<p>Kayıt bulunamadı.</p>`;
        const p = h.paged(hits, q, { path: '/ihale', size: 25, previous: 'Önceki', next: 'Sonraki' });
        return (
          form(q) +
          h.table(
            ['Kayıt no', 'İşin adı', 'İhale tarihi'],
            p.items.map((e) => h.tr([e.key, e.work, shown(e.date)])),
          ) +
          p.pager
        );
      },
    },
  };
};
