// A Turkish register needs a district. Where a district has just one pharmacy, the search redirects to that pharmacy's
// own page instead of a list. The user expects those pharmacies too, in the same columns as the rest.
export default (h) => {
  const r = h.random(1708);
  const districts = ['Akçayurt', 'Bağlıtepe', 'Çamlıöz', 'Gölbaşak', 'Işıkova', 'Şenyamaç', 'Üçpınarlı', 'Yeşilburç'];
  const sizes = [17, 1, 24, 9, 1, 19, 1, 12];
  const all = districts.flatMap((district, i) =>
    h.times(sizes[i], () => ({
      key: `EC-${r.serial()}`,
      name: `${r.pick(['Şifa', 'Güneş', 'Çınar', 'Umut', 'Işık'])} Eczanesi`,
      district,
      address: `${r.pick(['Lale', 'Okul', 'Çarşı'])} Sok. No: ${r.int(1, 90)}`,
    })),
  );
  const head = ['Ruhsat No', 'Eczane', 'İlçe', 'Adres'];
  const form = (q) =>
    `<h1>Eczane sorgulama</h1>${h.form(
      '/ara',
      [h.select('İlçe', 'ilce', [['', 'Seçiniz'], ...districts.map((name, i) => [i + 1, name])], q.ilce)],
      'Sorgula',
    )}`;
  return {
    look: { name: 'Karayamaç Eczacı Odası', lang: 'tr', nav: ['Odamız', 'Duyurular'], footer: ['İletişim', 'KVKK'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': form,
      '/ara': (q) => {
        const hits = all.filter((x) => x.district === districts[q.ilce - 1]);
        if (hits.length === 0) return `${form(q)}<p class="uyari">Lütfen ilçe seçiniz.</p>`;
        const to = (x) => `/eczane?no=${x.key}`;
        if (hits.length === 1 && !h.plain) return { status: 302, headers: { location: to(hits[0]) }, body: '' };
        const rows = hits.map((x) => h.tr([x.key, `<a href="${to(x)}">${x.name}</a>`, x.district, x.address]));
        return `${form(q)}<p>${hits.length} kayıt bulundu</p>${h.table(head, rows)}`;
      },
      '/eczane': (q) => {
        const x = all.find(({ key }) => key === q.no);
        if (!x) return { status: 404 };
        const pairs = Object.values(x).map((value, i) => `<dt>${head[i]}</dt><dd>${value}</dd>`);
        return `<h1>${x.name}</h1><dl class="dl-horizontal">${pairs.join('')}</dl><a href="/">Yeni sorgu</a>`;
      },
    },
  };
};
