// Turkish awards have dots for thousands and a comma for decimals, and are in lira, euros or dollars; the currency is
// a small word after the figure. The user expects both, as shown.
export default (h) => {
  const r = h.random(9168);
  const look = {
    name: 'Karadere İhale Bülteni',
    lang: 'tr',
    nav: ['Anasayfa', 'Duyurular', 'Mevzuat'],
    footer: ['Gizlilik', 'İletişim'],
  };
  const all = h.times(78, () => ({
    key: `2025/${r.serial()}`,
    firm: `${r.pick(['Işık', 'Çağrı', 'Öztürk', 'Güneş'])} ${r.pick(['İnşaat', 'Gıda', 'Yazılım'])} A.Ş.`,
    amount: [`${r.int(1, 9)}.${r.int(100, 999)}.${r.int(100, 999)},${r.int(10, 99)}`],
    currency: [h.plain ? 'TRY' : r.pick(['TRY', 'TRY', 'TRY', 'EUR', 'USD'])],
  }));
  const line = (x) =>
    h.tr([h.link(x.key), x.firm, `<span class="tutar">${x.amount}</span> <small>${x.currency}</small>`]);
  const page = (q) => {
    const p = h.paged(all, q, { path: '/', previous: 'Önceki', next: 'Sonraki' });
    return `<h1>Sonuçlanan ihaleler</h1>${h.table(['İKN', 'Yüklenici', 'Sözleşme bedeli'], p.items.map(line))}
  <p>Toplam ${all.length} kayıt</p>${p.pager}`;
  };
  const routes = { '/': page };
  return {
    look,
    records: all.map((x) => ({ key: x.key, values: { firm: x.firm, amount: x.amount, currency: x.currency } })),
    routes,
  };
};
