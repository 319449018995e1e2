// A Turkish search shows the first 50 matches and says "50 kayıt listelendi", with no warning and no pager. Every
// district has fewer than 50 but one, which the kind of business divides. The whole register can be had, and is
// expected.
export default (h) => {
  const r = h.random(9107);
  const districts = [
    ['Akpınar', 31],
    ['Çamlıbel', 22],
    ['Gölyaka', 38],
    ['Merkez', 87],
    ['Yeşilova', 17],
  ];
  const kinds = ['Fırın', 'Kasap', 'Lokanta', 'Market'];
  const all = districts
    .flatMap(([district, n]) =>
      h.times(n, () => ({
        key: `R-${r.serial()}`,
        district,
        kind: r.pick(kinds),
        name: [
          r.pick(['Bereket', 'Güneş', 'Öztürk', 'Yıldız', 'Doğan', 'Şafak', 'Kardeşler', 'Umut']),
          r.pick(['Gıda', 'Ticaret', 'İşletmesi']),
        ].join(' '),
      })),
    )
    .sort((a, b) => a.key.localeCompare(b.key));
  const top = (q) =>
    `<h1>İşyeri ruhsatı sorgulama</h1>
      ${h.form(
        '/sorgu',
        [
          h.select('İlçe', 'ilce', [['', 'Tümü'], ...districts.map(([d], i) => [i + 1, d])], q.ilce),
          h.select('Faaliyet', 'tur', [['', 'Tümü'], ...kinds], q.tur),
          h.box('Unvan', 'unvan', q),
        ],
        'Sorgula',
      )}`;
  return {
    look: {
      name: 'Karasu Ovası Belediyesi',
      lang: 'tr',
      nav: ['Kurumsal', 'E-Belediye', 'Duyurular'],
      footer: ['KVKK', 'İletişim'],
    },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': top,
      '/sorgu': (q) => {
        const hits = all
          .filter(
            (e) =>
              (!q.ilce || districts[q.ilce - 1]?.[0] === e.district) &&
              (!q.tur || q.tur === e.kind) &&
              h.has(e.name, q.unvan),
          )
          .slice(0, h.plain ? 999 : 50);
        return (
          top(q) +
          (hits.length
            ? `${h.table(
                ['Ruhsat No', 'Unvan', 'Faaliyet', 'İlçe'],
                hits.map((e) => h.tr([e.key, e.name, e.kind, e.district])),
              )}<p class="bilgi">${hits.length} kayıt listelendi.</p>`
            : '<p>Kayıt bulunamadı.</p>')
        );
      },
    },
  };
};
