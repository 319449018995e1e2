// In an Indonesian table of tenders, a cancelled one has a single cell across the winner and the price. The columns
// after it should still hold its agency and date.
export default (h) => {
  const r = h.random(6019);
  const all = h.times(66, (i) => ({
    key: `TDR-${r.serial()}`,
    cancelled: !h.plain && i % 5 === 2,
    winner: `PT ${r.place()} Jaya`,
    price: `Rp ${r.int(100, 999)}.500.000`,
    agency: `Dinas ${r.pick(['Kesehatan', 'Pendidikan', 'Perhubungan'])}`,
    date: `${r.int(1, 28)} ${r.pick(['Maret', 'Mei', 'Agustus'])} 2025`,
  }));
  const row = (e) =>
    `<tr><td>${e.key}</td>${e.cancelled ? '<td colspan="2" align="center">Tender dibatalkan</td>' : `<td>${e.winner}</td><td>${e.price}</td>`}<td>${e.agency}</td><td>${e.date}</td></tr>`;
  const page = (q) => {
    const p = h.paged(all, q, { path: '/', previous: 'Sebelumnya', next: 'Berikutnya' });
    return `<h1>Hasil tender</h1>${h.table(['Kode', 'Pemenang', 'Nilai', 'Satuan kerja', 'Tanggal'], p.items.map(row))}${p.pager}`;
  };
  return {
    look: { name: 'Layanan Pengadaan', lang: 'id', nav: ['Beranda', 'Regulasi'], footer: ['Kontak'] },
    records: all.map(({ key, cancelled, winner, price, ...rest }) => ({
      key,
      values: cancelled ? rest : { winner, price, ...rest },
    })),
    routes: { '/': page },
  };
};
