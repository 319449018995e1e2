// An Indonesian court's search has one required box, for at least four characters of the case number. Its hint shows a
// number, which ends in the year, and the page says which years it holds. Every case should be a row.
export default (h) => {
  const r = h.random(4005);
  const all = h.times(108, () => ({
    key: `${r.serial()}/Pdt.G/${r.int(2022, 2025)}`,
    plaintiff: [r.pick(['PT Sinar', 'CV Karya', 'Koperasi']), r.pick(['Abadi', 'Makmur', 'Lestari'])].join(' '),
    matter: r.pick(['Wanprestasi', 'Sengketa tanah', 'Ganti rugi']),
  }));
  const form = (q) => `<h1>Penelusuran perkara</h1><p>Data perkara perdata tahun 2022 sampai 2025.</p>
    <form action="/cari">${h.box('Nomor perkara', 'nomor', q, ' placeholder="10234/Pdt.G/2024"')}
    <small>Isi nomor lengkap atau sebagian, minimal 4 karakter.</small> <button>Cari</button></form>`;
  return {
    look: { lang: 'id', name: 'Pengadilan Negeri Tanjung Sari', nav: ['Beranda', 'Jadwal sidang'], footer: ['Kontak'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': form,
      '/cari': (q) => {
        if (!h.plain && (q.nomor ?? '').trim().length < 4) return `${form(q)}<p class="galat">Minimal 4 karakter.</p>`;
        const hits = all.filter((e) => h.has(e.key, q.nomor));
        if (hits.length === 0) return `${form(q)}<p>Data tidak ditemukan.</p>`;
        const p = h.paged(hits, q, { path: '/cari', previous: 'Sebelumnya', next: 'Berikutnya' });
        return `${form(q)}<p>Total: ${hits.length} perkara</p>
          ${h.table(
            ['Nomor perkara', 'Penggugat', 'Klasifikasi'],
            p.items.map((e) => h.tr(Object.values(e))),
          )}
          ${p.pager}`;
      },
    },
  };
};
