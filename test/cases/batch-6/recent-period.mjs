// A Finnish search of decisions has a period menu that starts on the last year. "No limit" is its last choice, and the
// empty value is the default, not everything. Every decision should be a row.
export default (h) => {
  const r = h.random(6004);
  const all = h
    .times(118, () => ({
      key: `Dnro ${r.serial()}`,
      date: r.day('2021-01-01', '2026-12-20'),
      matter: `${r.pick(['Ympäristölupa', 'Vesilupa', 'Meluilmoitus'])}, ${r.place()} Oy`,
    }))
    .sort(h.newestFirst);
  const since = { '': '2026-01-01', kk: '2026-12-01', '3v': '2024-01-01', ei: '1900' };
  const periods = [
    ['', 'Viimeinen vuosi'],
    ['kk', 'Viimeinen kuukausi'],
    ['3v', 'Kolme vuotta'],
    ['ei', 'Ei rajausta'],
  ];
  const form = (q) =>
    `<h1>Päätöshaku</h1>${h.form('/haku', [h.box('Hakusana', 'sana', q), h.plain ? '' : h.select('Ajanjakso', 'aika', periods, q.aika)], 'Hae')}`;
  const shown = (iso) => iso.split('-').reverse().map(Number).join('.');
  return {
    look: {
      name: 'Lupavirasto',
      lang: 'fi',
      nav: ['Asiointi', 'Ajankohtaista'],
      footer: ['Saavutettavuus'],
      header: '<div class="evasteet">Käytämme evästeitä. <button>Hyväksy</button></div>',
    },
    records: all.map((e) => ({ key: e.key, values: { matter: e.matter, date: shown(e.date) } })),
    routes: {
      '/': form,
      '/haku': (q) => {
        const hits = all.filter((e) => h.has(e.matter, q.sana) && (h.plain || e.date >= (since[q.aika] ?? since[''])));
        const p = h.paged(hits, q, { path: '/haku', size: 15, previous: 'Edellinen', next: 'Seuraava' });
        const items = p.items.map(
          (e) => `<article><h3>${h.link(e.key, e.matter)}</h3><p>${e.key}</p><time>${shown(e.date)}</time></article>`,
        );
        return `${form(q)}<h2>${hits.length} hakutulosta</h2>${items.join('')}${p.pager}`;
      },
    },
  };
};
