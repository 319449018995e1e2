// An Indonesian list of cooperatives has no search, count or page numbers. Each batch ends in one button, "Teruskan"
// (carry on), whose own value is an opaque bookmark that it posts. The user expects every batch.
export default (h) => {
  const r = h.random(1404);
  const coops = h.times(137, () => ({
    key: `BH-${r.serial()}`,
    values: {
      name: `Koperasi ${r.pick(['Tunas', 'Sinar', 'Karya', 'Bina'])} ${r.pick(['Embun', 'Kenari', 'Rotan', 'Lontar'])}`,
      field: r.pick(['Simpan pinjam', 'Pertanian', 'Perikanan', 'Kerajinan']),
      members: `${r.int(21, 640)} orang`,
    },
  }));
  const bookmark = (coop) => Buffer.from(`k:${coop.key}`).toString('base64url');
  const batch = (_, { form }) => {
    const rest = coops.slice(
      Math.max(
        0,
        coops.findIndex((coop) => bookmark(coop) === form.penanda),
      ),
    );
    const items = rest.slice(0, 20).map(
      ({ key, values }) => `<li class="list-group-item"><h5>${values.name}</h5>
<span class="nomor">${key}</span> · <span class="bidang">${values.field}</span>
<small>Anggota: ${values.members}</small></li>`,
    );
    const button =
      rest[20] &&
      `<form method="post" action="/koperasi"><button class="btn" name="penanda"
value="${bookmark(rest[20])}">${h.plain ? 'Berikutnya »' : 'Teruskan'}</button></form>`;
    return `<h1>Daftar koperasi aktif</h1><ul class="list-group">${items.join('')}</ul>${button ?? ''}`;
  };
  return {
    look: {
      lang: 'id',
      name: 'Dinas Koperasi Lontarsari',
      nav: ['Profil', 'Layanan', 'Berita'],
      footer: ['Kebijakan privasi', 'Hubungi kami'],
    },
    start: '/koperasi',
    records: coops,
    routes: { '/': batch, '/koperasi': batch },
  };
};
