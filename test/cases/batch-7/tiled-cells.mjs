// A Turkish directory is a layout table with three members on each line, each in a cell of its own, and a last line
// that is padded with empty cells. Each member should be a row.
export default (h) => {
  const r = h.random(7015);
  const all = h.times(64, () => ({
    key: `SCL-${r.serial()}`,
    name: `${r.pick(['Işıl', 'Çağrı', 'İpek'])} ${r.pick(['Öztürk', 'Şahin', 'Doğan', 'Kılıç'])}`,
    town: r.pick(['Üsküdar', 'Şişli', 'Beşiktaş']),
  }));
  const across = h.plain ? 1 : 3;
  const cell = (e) =>
    e ? `<img src="/img/uye.jpg" alt=""><br><b>${e.name}</b><br>Sicil: ${e.key}<br>İlçe: ${e.town}` : '&nbsp;';
  const page = (q) => {
    const p = h.paged(all, q, { path: '/', size: 18, previous: 'Geri', next: 'İleri' });
    const lines = h.times(Math.ceil(p.items.length / across), (line) =>
      h.tr(h.times(across, (i) => cell(p.items[line * across + i]))),
    );
    return `<h1>Baro levhası</h1><table id="dlUyeler" width="100%">${lines.join('')}</table>${p.pager}`;
  };
  return {
    look: { name: 'Kıyı Barosu', lang: 'tr', nav: ['Yönetim', 'Duyurular'], footer: ['İletişim'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: { '/': page },
  };
};
