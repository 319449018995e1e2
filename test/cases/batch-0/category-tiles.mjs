// An Italian roll of suppliers starts with a tile for each category, with its count, and no form. Each tile leads to a
// paged list; one category is empty. A box of news stands beside them. The register is all of the categories.
export default (h) => {
  const r = h.random(9104);
  const kinds = [
    ['Lavori edili', 58],
    ['Impianti elettrici', 27],
    ['Servizi di pulizia', 14],
    ['Verde pubblico', 33],
    ['Restauro', 1],
    ['Sgombero neve', 0],
    ['Trasporti', 19],
  ];
  const all = kinds.flatMap(([kind, n]) =>
    h.times(n, () => ({
      key: `AF${r.serial()}`,
      kind,
      name: `${r.pick([
        'Bellandi',
        'Corradi',
        'Fabbrini',
        'Morselli',
        'Tognoli',
        'Zanardo',
      ])} ${r.pick(['e Figli', 'Servizi', 'Group', 'Fratelli'])} ${r.pick(['S.r.l.', 'S.n.c.', 'S.p.A.'])}`,
      town: r.pick(['Valdoro', 'Castelbruno', 'Pievalta', 'Roccamare']),
    })),
  );
  const path = (kind) => `/albo/${kind.toLowerCase().replaceAll(' ', '-')}`;
  const list = (title, hits, at) => (q) => {
    const p = h.paged(hits, q, { path: at, previous: 'Precedente', next: 'Successiva' });
    return `<p><a href="/">Albo fornitori</a> / ${title}</p><h1>${title}</h1>${
      hits.length
        ? h.table(
            ['Iscrizione', 'Ragione sociale', 'Sede'],
            p.items.map((e) => h.tr([e.key, e.name, e.town])),
          ) + p.pager
        : '<p>Nessun operatore iscritto.</p>'
    }`;
  };
  const tiles = () =>
    `<h1>Albo fornitori</h1><p>Scegli una categoria per consultare gli operatori iscritti.</p>
      <div class="row">${kinds
        .map(
          ([k, n]) => `<div class="card"><img src="/img/cat.svg" alt="">
        <h3><a href="${path(k)}">${k}</a></h3>
        <span class="badge">${n} ${n === 1 ? 'iscritto' : 'iscritti'}</span></div>`,
        )
        .join('')}</div>`;
  return {
    look: {
      name: 'Unione dei Comuni della Valdoro',
      lang: 'it',
      nav: ['Amministrazione', 'Novità', 'Servizi'],
      footer: ['Note legali', 'Privacy'],
      aside: `<aside><h2>In evidenza</h2><ul><li><a href="/section/2">Nuovi orari degli uffici</a></li>
        <li><a href="/section/3">Mensa scolastica</a></li></ul></aside>`,
    },
    records: all.map(({ key, name, town }) => ({ key, values: { name, town } })),
    routes: {
      '/': h.plain ? list('Albo fornitori', all, '/') : tiles,
      ...Object.fromEntries(
        kinds.map(([k]) => [
          path(k),
          list(
            k,
            all.filter((e) => e.kind === k),
            path(k),
          ),
        ]),
      ),
    },
  };
};
