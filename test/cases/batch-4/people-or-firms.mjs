// A French register of auditors searches either people (preselected) or firms, and the two tables have different
// columns. The register is both, and each auditor of either kind should be a row.
export default (h) => {
  const r = h.random(4003);
  const town = () => r.pick(['Bellerive', 'Montfaucon-le-Vieux', 'Sainte-Aure']);
  const surname = () => r.pick(['Delorme', 'Faure', 'Ménard', 'Tissier', 'Lacaze']);
  const people = h.times(63, () => ({
    key: `P${r.serial()}`,
    surname: surname(),
    given: r.pick(['Agnès', 'Loïc', 'Rémi']),
    town: town(),
  }));
  const firms = h.times(h.plain ? 0 : 38, () => ({
    key: `S${r.serial()}`,
    company: `${surname()} Audit`,
    form: r.pick(['SARL', 'SAS']),
    seat: town(),
  }));
  const form = (q) =>
    `<h1>Liste des commissaires aux comptes</h1>${h.form(
      '/liste',
      [
        `<label><input type="radio" name="t" value="pp"${q.t === 'pm' ? '' : ' checked'}> Personne physique</label>
    <label><input type="radio" name="t" value="pm"${q.t === 'pm' ? ' checked' : ''}> Personne morale</label>`,
        h.box('Nom', 'nom', q),
      ],
      'Rechercher',
    )}`;
  return {
    look: {
      lang: 'fr',
      name: 'Compagnie régionale des auditeurs',
      nav: ['Missions', 'Actualités'],
      footer: ['Contact'],
    },
    records: [...people, ...firms].map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': form,
      '/liste': (q) => {
        const [some, head] =
          q.t === 'pm'
            ? [firms, ['N°', 'Raison sociale', 'Forme', 'Siège']]
            : [people, ['N°', 'Nom', 'Prénom', 'Ville']];
        const hits = some.filter((e) => h.has(e.surname ?? e.company, q.nom));
        const p = h.paged(hits, q, { path: '/liste', previous: 'Précédent', next: 'Suivant' });
        return `${form(q)}<p>${hits.length} inscrits</p>${h.table(
          head,
          p.items.map((e) => h.tr(Object.values(e))),
        )}
          ${p.pager}`;
      },
    },
  };
};
