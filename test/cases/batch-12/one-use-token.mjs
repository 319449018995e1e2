// A French list of grants. Its form is posted with a token that serves once, and each answer brings a new one. The
// page numbers are buttons of the same form. The user expects every grant, from all of the pages.
export default (h) => {
  const r = h.random(1105);
  const fields = ['Culture', 'Sport', 'Solidarité', 'Éducation'];
  const all = h.times(123, () => ({
    key: `SUB-${r.serial()}`,
    name: `${r.pick(['Amicale', 'Atelier', 'Comité des fêtes'])} de ${r.place()}`,
    field: r.pick(fields),
    sum: `${r.int(1, 48)} ${r.int(10, 99)}0,00`,
  }));
  const live = new Set();
  let issued = 0;
  const form = (sent, results = '') => {
    const token = `${(++issued * 7919).toString(16)}.kq${r.int(1e8, 9e8).toString(36)}`;
    live.add(token);
    return `<h1>Subventions aux associations</h1><form name="filtre" method="post" action="/">
<div class="mb-3">${h.box('Bénéficiaire', 'filtre[nom]', sent)}</div><div class="mb-3">
${h.select('Domaine', 'filtre[domaine]', [['', 'Tous les domaines'], ...fields], sent['filtre[domaine]'])}</div>
<input type="hidden" name="filtre[_token]" value="${token}"><button class="btn btn-primary">Rechercher</button>
${results}</form>`;
  };
  const page = (_, { method, form: sent }) => {
    if (method !== 'POST') return form({});
    if (!live.delete(sent['filtre[_token]']) && !h.plain) {
      return { status: 422, main: form(sent, '<p class="alert alert-danger">Ce formulaire a expiré. Réessayez.</p>') };
    }
    const hits = all.filter((s) => h.has(s.name, sent['filtre[nom]']) && h.has(s.field, sent['filtre[domaine]']));
    if (hits.length === 0) return form(sent, '<p>Aucun résultat.</p>');
    const p = h.paged(hits, sent, { path: '/' });
    const buttons = h.times(
      p.pages,
      (i) => `<li class="page-item${i + 1 === p.page ? ' active' : ''}">
<button class="page-link" name="page" value="${i + 1}"${i + 1 === p.page ? ' disabled' : ''}>${i + 1}</button></li>`,
    );
    const rows = p.items.map((s) => h.tr([s.key, s.name, s.field, s.sum]));
    return form(
      sent,
      `<h2>${hits.length} résultats</h2>
${h.table(['Dossier', 'Bénéficiaire', 'Domaine', 'Montant (€)'], rows, ' class="table"')}
<nav aria-label="Pagination"><ul class="pagination">${buttons.join('')}</ul></nav>`,
    );
  };
  return {
    look: {
      lang: 'fr',
      name: 'Ville de Montaubrac',
      nav: ['Ma mairie', 'Démarches', 'Vie associative'],
      footer: ['Mentions légales', 'Plan du site', 'Nous écrire'],
    },
    records: all.map((s) => ({ key: s.key, values: { name: s.name, field: s.field, sum: s.sum } })),
    routes: { '/': page },
  };
};
