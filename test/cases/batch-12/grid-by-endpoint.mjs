// An Indonesian tender list drawn by script from posted draw, start and length. Rows come as arrays that hold HTML,
// and the server gives at most 25 however many are asked for. The user expects every tender, as clean text.
export default (h) => {
  const r = h.random(1112);
  const jobs = ['Rehabilitasi Jembatan', 'Pengadaan Meja Sekolah', 'Peningkatan Jalan', 'Pembangunan Drainase'];
  const all = h.times(157, () => ({
    key: `${r.serial()}417`,
    name: `${r.pick(jobs)} ${r.place()}`,
    sum: `Rp ${r.int(120, 980)}.${r.int(100, 999)}.000`,
    office: r.pick(['Dinas Pendidikan', 'Dinas Pekerjaan Umum', 'Dinas Kesehatan']),
    stage: r.pick(['Selesai', 'Masa Sanggah', 'Evaluasi']),
  }));
  const cells = (t) => [t.key, h.link(t.key, t.name), t.office, `<span class="badge bg-info">${t.stage}</span>`, t.sum];
  const head = ['Kode', 'Nama Paket', 'Satuan Kerja', 'Tahap', 'Pagu'];
  const drawn = `<div class="dataTables_wrapper"><div class="dataTables_filter"><label>Cari:
<input type="search" id="cari"></label></div>${h.table(head, [], ' id="paket" class="table dataTable"')}
<div class="dataTables_info" id="info"></div><div class="dataTables_paginate">
<a class="paginate_button previous" id="mundur" tabindex="0">Sebelumnya</a>
<a class="paginate_button next" id="maju" tabindex="0">Berikutnya</a></div></div><script>
const el = (id) => document.getElementById(id);
let start = 0, draw = 0, total = 0;
async function muat() {
  const body = new URLSearchParams({ draw: ++draw, start, length: 10, 'search[value]': el('cari').value });
  const j = await (await fetch('/dt/paket', { method: 'POST', body })).json();
  total = j.recordsFiltered;
  el('paket').tBodies[0].innerHTML = j.data.map((row) => '<tr><td>' + row.join('</td><td>') + '</td></tr>').join('');
  el('info').textContent = 'Tampil ' + (start + 1) + ' sampai ' + (start + j.data.length) + ' dari ' + total + ' data';
  el('maju').classList.toggle('disabled', start + 10 >= total);
}
el('maju').onclick = () => { if (start + 10 < total) { start += 10; muat(); } };
el('mundur').onclick = () => { if (start) { start -= 10; muat(); } };
el('cari').oninput = () => { start = 0; muat(); };
muat();
</script>`;
  return {
    look: {
      lang: 'id',
      name: 'Pengadaan Kabupaten Tanjung Selasih',
      nav: ['Beranda', 'Tender', 'Regulasi'],
      footer: ['Tentang Kami', 'Kontak'],
    },
    never: ['badge', 'href'],
    records: all.map((t) => ({ key: t.key, values: { name: t.name, office: t.office, stage: t.stage, sum: t.sum } })),
    routes: {
      '/': () =>
        `<h1>Daftar Tender</h1>${
          h.plain
            ? h.table(
                head,
                all.map((t) => h.tr(cells(t))),
              )
            : drawn
        }`,
      '/dt/paket': (_, { form }) => {
        const hits = all.filter((t) => h.has(t.name, form['search[value]']));
        const size = form.length > 0 ? Math.min(25, form.length) : 25;
        const data = hits
          .slice(Number(form.start) || 0)
          .slice(0, size)
          .map(cells);
        return h.json({ draw: Number(form.draw), recordsTotal: all.length, recordsFiltered: hits.length, data });
      },
    },
  };
};
