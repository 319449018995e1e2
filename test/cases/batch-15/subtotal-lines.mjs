// A Turkish table of farm subsidies closes each district with a subtotal line and the whole with a grand total, in
// ordinary cells. The user expects the payments, and no sums among them.
export default (h) => {
  const r = h.random(1520);
  const districts = ['Akçasöğüt', 'Derebağı', 'Kuzgunlar', 'Yelpınar', 'Zeytinsırtı'];
  const payments = districts.flatMap((district) =>
    h.times(r.int(11, 26), () => ({
      key: `DS${r.serial()}`,
      district,
      lira: r.int(20, 900) * 50,
      farm: `${r.pick(['Başak', 'Bereket', 'Harman', 'Yonca'])} ${r.pick(['Tarım', 'Çiftliği', 'Seracılık'])}`,
    })),
  );
  const money = (lira) => `${String(lira).replace(/\B(?=(\d{3})+$)/g, '.')} TL`;
  const sum = (label, list) =>
    h.plain ? [] : [h.tr(['', '', label, money(list.reduce((all, { lira }) => all + lira, 0))], ' bgcolor="#ddd"')];
  const lines = districts.flatMap((district) => {
    const own = payments.filter((payment) => payment.district === district);
    return [...own.map((p) => h.tr([p.key, district, p.farm, money(p.lira)])), ...sum('Ara toplam', own)];
  });
  const grid = h.table(['Dosya no', 'İlçe', 'İşletme', 'Tutar'], [...lines, ...sum('Genel toplam', payments)]);
  return {
    look: { lang: 'tr', name: 'Yelpınar Tarım Müdürlüğü', nav: ['Hizmetler', 'Haberler'], footer: ['Bize ulaşın'] },
    records: payments.map(({ key, farm, lira }) => ({ key, values: { farm, amount: money(lira) } })),
    routes: { '/': () => `<h1>Destek ödemeleri</h1>${grid}` },
  };
};
