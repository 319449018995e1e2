// A French page has a site-wide search above its title, with a text box and a list of sections, and lower down the
// register's own smaller filter. The first finds news pages, even when blank. The register of childminders is what is
// wanted.
export default (h) => {
  const r = h.random(9105);
  const towns = ['Aubrac-le-Vieux', 'Bellerive', 'Montclair', 'Saint-Évrard'];
  const all = h.times(112, () => ({
    key: `AG-${r.serial()}`,
    name: [
      r.pick(['Hélène', 'Nadia', 'Claire', 'Sophie', 'Marc']),
      r.pick(['Vasseur', 'Lemoine', 'Carré', 'Benali', 'Roussel', 'Guérin']),
    ].join(' '),
    town: r.pick(towns),
    places: r.int(1, 4),
  }));
  const site = h.plain
    ? ''
    : `<div class="bandeau"><form action="/recherche">${h.box('Que cherchez-vous ?', 'q', {})} ${h.select(
        'dans',
        'rubrique',
        [['', 'Tout le site'], 'Actualités', 'Démarches'],
      )} <button>Rechercher</button></form></div>`;
  const top = (q) =>
    `${site}<h1>Annuaire des assistants maternels agréés</h1><p>Choisissez une commune ou affichez toute la liste.</p>
    <form action="/annuaire">${h.select('Commune', 'commune', [['', '- Toutes -'], ...towns], q.commune)}
    <button>Appliquer</button></form>`;
  const news = h.times(34, (i) => ({
    i,
    title: `${r.pick(['Travaux', 'Fête du village', 'Collecte des déchets', 'Conseil municipal'])} à ${r.pick(towns)}`,
    date: r.day('2024-01-01', '2025-10-01'),
  }));
  return {
    look: {
      name: 'Pays de Bellerive',
      lang: 'fr',
      nav: ['Actualités', 'Petite enfance', 'Démarches'],
      footer: ['Mentions légales', 'Plan du site'],
    },
    records: all.map(({ key, name, town }) => ({ key, values: { name, town } })),
    routes: {
      '/': top,
      '/annuaire': (q) => {
        const hits = all.filter((e) => !q.commune || e.town === q.commune);
        const p = h.paged(hits, q, { path: '/annuaire', size: 15, previous: '‹ Précédent', next: 'Suivant ›' });
        return `${top(q)}<p>${hits.length} résultats</p>${p.items
          .map(
            (e) => `<div class="fiche"><h3>${e.name}</h3>
          <p class="commune">${e.town}</p><p class="agrement">Agrément : ${e.key}</p>
          <p class="places">Places : ${e.places}</p></div>`,
          )
          .join('')}${p.pager}`;
      },
      '/recherche': (q) => {
        const hits = news.filter((n) => h.has(n.title, q.q) && q.rubrique !== 'Démarches');
        const p = h.paged(hits, q, { path: '/recherche', size: 10, previous: '‹ Précédent', next: 'Suivant ›' });
        return `${site}<h1>Recherche sur le site</h1><p>${hits.length} résultats</p>
          ${p.items
            .map(
              (n) => `<div class="resultat"><h3><a href="/section/1?id=${n.i}">${n.title}</a></h3>
            <p>Publié le ${n.date}</p></div>`,
            )
            .join('')}${p.pager}`;
      },
    },
  };
};
