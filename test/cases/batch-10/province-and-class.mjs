// An Indonesian search needs a province, and its class is preset to small firms, with "Semua" as the last option. The
// user expects the firms of every class in every province.
export default (h) => {
  const r = h.random(10042);
  const look = {
    name: 'Daftar Badan Usaha Konstruksi',
    lang: 'id',
    nav: ['Beranda', 'Layanan', 'Berita'],
    footer: ['Bantuan', 'Hubungi kami'],
  };
  const provinces = [
    ['11', 'Aceh'],
    ['32', 'Jawa Barat'],
    ['51', 'Bali'],
    ['64', 'Kalimantan Timur'],
    ['94', 'Papua'],
  ];
  const classes = [
    ['K', 'Kecil'],
    ['M', 'Menengah'],
    ['B', 'Besar'],
    ['0', 'Semua'],
  ];
  const all = h.times(132, () => ({
    key: `SBU-${r.serial()}`,
    firm: `PT ${r.pick(['Karya', 'Bumi', 'Sinar'])} ${r.pick(['Abadi', 'Jaya', 'Mandiri'])}`,
    address: `Jl. ${r.place()} No. ${r.int(1, 99)}`,
    province: r.pick(provinces)[0],
    size: r.pick(['K', 'K', 'M', 'B']),
  }));
  const form = (f) => `<h1>Pencarian badan usaha</h1><form action="/cari" method="post">
  ${h.select('Provinsi', 'prov', [['', '-- Pilih Provinsi --'], ...provinces], f.prov)}
  ${h.select('Kualifikasi', 'kual', classes, f.kual ?? (h.plain ? '0' : 'K'))}<button>Cari</button></form>`;
  const results = (_, { form: f }) => {
    if (!f.prov) return `${form(f)}<div class="alert alert-danger">Provinsi wajib dipilih.</div>`;
    const hits = all.filter((x) => x.province === f.prov && (f.kual === '0' || x.size === f.kual));
    if (hits.length === 0) return `${form(f)}<p>Data tidak ditemukan.</p>`;
    return (
      form(f) +
      h.table(
        ['No', 'Nama', 'Nomor sertifikat', 'Alamat'],
        hits.map((x, i) => h.tr([i + 1, x.firm, x.key, x.address])),
      )
    );
  };
  const routes = { '/': () => form({}), '/cari': results };
  return { look, records: all.map((x) => ({ key: x.key, values: { firm: x.firm, address: x.address } })), routes };
};
