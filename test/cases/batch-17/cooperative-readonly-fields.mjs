// An Indonesian register shows each cooperative's own page as a locked form: values stand in read-only boxes, a text
// area and a disabled list. The user asks for details, and expects those values, with only the chosen option.
export default (h) => {
  const r = h.random(1721);
  const kinds = ['Konsumen', 'Produsen', 'Simpan Pinjam'];
  const all = h.times(46, () => ({
    key: `KOP-${r.serial()}`,
    name: `Koperasi ${r.pick(['Tunas', 'Sinar', 'Karya'])} ${r.place()}`,
    kind: r.pick(kinds),
    members: `${r.int(20, 900)} orang`,
    address: `Jl. ${r.pick(['Kenari', 'Melati', 'Dermaga'])} No. ${r.int(1, 99)}`,
  }));
  const group = (label, value, control) => `<div class="form-group"><label class="col-sm-3">${label}</label>
<div class="col-sm-9">${h.plain ? value : (control ?? `<input class="form-control" value="${value}" readonly>`)}</div>
</div>`;
  const options = (x) =>
    ['-- Pilih --', ...kinds, 'Pemasaran']
      .map((kind) => `<option${kind === x.kind ? ' selected' : ''}>${kind}</option>`)
      .join('');
  return {
    look: { name: 'Dinas Koperasi Tanjung Embun', lang: 'id', nav: ['Profil', 'Layanan'], footer: ['Hubungi Kami'] },
    args: ['--details'],
    never: ['Pemasaran'],
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': (q) => {
        const p = h.paged(all, q, { path: '/', previous: 'Sebelumnya', next: 'Berikutnya' });
        const rows = p.items.map((x) => h.tr([x.key, x.name, `<a class="btn" href="/detail?id=${x.key}">Lihat</a>`]));
        return `<h1>Data koperasi</h1><p>Total 46 data</p>${h.table(['Nomor', 'Nama', 'Aksi'], rows)}${p.pager}`;
      },
      '/detail': (q) => {
        const x = all.find(({ key }) => key === q.id);
        return x
          ? `<h1>Detail koperasi</h1><form class="form-horizontal">${group('Nomor', x.key)}
${group('Nama', x.name)}${group('Jenis', x.kind, `<select disabled>${options(x)}</select>`)}
${group('Jumlah anggota', x.members)}${group('Alamat', x.address, `<textarea readonly>${x.address}</textarea>`)}
</form>`
          : { status: 404 };
      },
    },
  };
};
