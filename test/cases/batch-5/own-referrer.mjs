// A Turkish site gives results only to a request that comes from one of its own pages, as a browser's does, and sends
// any other back to the form. That holds for the page links too. Every licence should be a row.
export default (h) => {
  const r = h.random(5006);
  const kinds = ['Güneş', 'Rüzgâr', 'Jeotermal'];
  const all = h.times(95, () => ({
    key: `EÜ/${r.serial()}`,
    firm: `${r.pick(['Işık', 'Çağlayan', 'Poyraz', 'İnci'])} Enerji A.Ş.`,
    kind: r.pick(kinds),
    power: `${r.int(2, 90)} MW`,
  }));
  const form = (q) =>
    `<h1>Üretim lisansları</h1>
      ${h.form('/liste', [h.select('Kaynak', 'kaynak', [['', 'Hepsi'], ...kinds], q.kaynak)], 'Listele')}`;
  return {
    look: { lang: 'tr', name: 'Bölge Enerji Kurulu', nav: ['Mevzuat', 'Duyurular'], footer: ['İletişim'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': form,
      '/liste': (q, { headers }) => {
        const inside = headers.referer?.startsWith(`http://${headers.host}/`);
        if (!inside && !h.plain) return { status: 302, headers: { location: '/' }, body: '' };
        const hits = all.filter((e) => !q.kaynak || e.kind === q.kaynak);
        const p = h.paged(hits, q, { path: '/liste', previous: 'Önceki', next: 'Sonraki' });
        return `${form(q)}${h.table(
          ['Lisans No', 'Şirket', 'Kaynak', 'Güç'],
          p.items.map((e) => h.tr(Object.values(e))),
        )}
          <p>Toplam ${hits.length} kayıt</p>${p.pager}`;
      },
    },
  };
};
