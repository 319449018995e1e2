// Each card in an Indonesian list of tenders holds a small table of its bidders, or says that there were none.
// The user expects every bid in a row that names its tender, and the small table's headings as no one's value.
export default (h) => {
  const r = h.random(1509);
  const tenders = h.times(68, () => ({
    key: `TDR${r.serial()}`,
    work: `${r.pick(['Perbaikan', 'Pembangunan'])} ${r.pick(['jembatan', 'irigasi', 'pasar'])} ${r.pick([
      'Kenarijaya',
      'Rotanwangi',
      'Embunsari',
    ])}`,
    bids: h.times(r.int(0, 4), () => [
      `CV ${r.pick(['Cahaya', 'Mitra', 'Putra'])} ${r.pick(['Kelapa', 'Cadas', 'Bambu', 'Muara'])}`,
      `Rp ${r.int(100, 950)}.${r.int(100, 999)}.000`,
    ]),
  }));
  const bidders = ({ bids }) => {
    if (bids.length === 0) return '<p>Belum ada peserta</p>';
    if (h.plain) return `<p>${bids.map((bid) => bid.join(' – ')).join('; ')}</p>`;
    return h.table(
      ['Nama penyedia', 'Harga penawaran'],
      bids.map((bid) => h.tr(bid)),
      ' class="table table-sm"',
    );
  };
  return {
    look: { lang: 'id', name: 'Pengadaan Kabupaten Embunsari', nav: ['Regulasi', 'Panduan'], footer: ['Kontak'] },
    split: true,
    never: ['Harga penawaran'],
    records: tenders.map(({ key, work, bids }) => ({ key, values: { work, bids: bids.flat() } })),
    routes: {
      '/': (q) => {
        const p = h.paged(tenders, q, { path: '/', size: 10, previous: 'Sebelumnya', next: 'Berikutnya' });
        const cards = p.items.map(
          (tender) => `<div class="card"><div class="card-header"><h4>${tender.work}</h4>
<span>Kode: ${tender.key}</span></div><div class="card-body">${bidders(tender)}</div></div>`,
        );
        return `<h1>Daftar tender</h1><p>${tenders.length} paket</p><div>${cards.join('')}</div>${p.pager}`;
      },
    },
  };
};
