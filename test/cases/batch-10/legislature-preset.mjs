// A search of written questions is preset to the sitting legislature. "Toutes" is offered for the type, but not for
// the legislature. The user expects the questions of all four.
export default (h) => {
  const r = h.random(10014);
  const look = {
    name: 'Parlement de Valbonne',
    lang: 'fr',
    nav: ['Accueil', 'Démarches', 'Publications'],
    footer: ['Mentions légales', 'Contact'],
  };
  const terms = [
    ['17', 'XVIIe (en cours)'],
    ['16', 'XVIe (2017-2022)'],
    ['15', 'XVe (2012-2017)'],
    ['14', 'XIVe (2007-2012)'],
  ];
  const types = ['Écrite', 'Orale'];
  const all = h.times(154, () => ({
    key: `Q${r.serial()}`,
    title: `${r.pick(['Desserte', 'Hôpital', 'Collège'])} de ${r.place()}`,
    author: `${r.pick(['Mme', 'M.'])} ${r.place()}`,
    type: r.pick(types),
    term: h.plain ? '17' : r.pick(terms)[0],
  }));
  const form = (q) =>
    '<h1>Questions au gouvernement</h1>' +
    h.form(
      '/questions',
      [
        h.box('Mots du titre', 'mots', q),
        h.select('Nature', 'nature', [['', 'Toutes'], ...types], q.nature),
        h.select('Législature', 'leg', terms, q.leg ?? '17'),
      ],
      'Rechercher',
    );
  const item = (x) => `<div class="resultat"><strong>${h.link(x.key)}</strong><h3>${x.title}</h3>
  <ul><li>Auteur : <span>${x.author}</span></li><li>Nature : <span>${x.type}</span></li></ul></div>`;
  const results = (q) => {
    const hits = all.filter(
      (x) => x.term === (q.leg ?? '17') && (!q.nature || x.type === q.nature) && h.has(x.title, q.mots),
    );
    const p = h.paged(hits, q, { path: '/questions', previous: 'Précédent', next: 'Suivant' });
    return `${form(q)}<h2>${hits.length} question(s)</h2>${p.items.map(item).join('')}${p.pager}`;
  };
  const routes = { '/': form, '/questions': results };
  return { look, records: all.map((x) => ({ key: x.key, values: { title: x.title, author: x.author } })), routes };
};
