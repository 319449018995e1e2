// An Indonesian search states its total but lists only 50. The only way to narrow it is by a lowest and a highest
// value, in millions of rupiah. Every package should be a row.
export default (h) => {
  const r = h.random(8002);
  const all = h.times(163, () => ({
    key: `RUP-${r.serial()}`,
    work: `${r.pick(['Pengadaan obat', 'Perbaikan jalan', 'Sewa kendaraan'])} ${r.place()}`,
    value: String(r.int(5, 990)),
  }));
  const form = (q) =>
    `<h1>Cari paket</h1>${h.form('/paket', [h.box('Pagu minimum (juta Rp)', 'min', q, ' inputmode="numeric"'), h.box('Pagu maksimum (juta Rp)', 'maks', q, ' inputmode="numeric"')], 'Cari')}`;
  return {
    look: { name: 'Rencana Pengadaan', lang: 'id', nav: ['Rekap', 'Berita'], footer: ['Bantuan'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': form,
      '/paket': (q) => {
        const hits = all.filter(
          (e) => Number(e.value) >= Number(q.min || 0) && Number(e.value) <= Number(q.maks || 1e9),
        );
        const shown = h.plain ? hits : hits.slice(0, 50);
        return `${form(q)}<p>Ditemukan ${hits.length} paket, ditampilkan ${shown.length}.</p>
          ${h.table(
            ['Kode', 'Nama paket', 'Pagu (juta Rp)'],
            shown.map((e) => h.tr(Object.values(e))),
          )}`;
      },
    },
  };
};
