// A French form has three named buttons: "Effacer" comes first, then "Créer une alerte", which subscribes the visitor,
// and last "Lancer la recherche". Only the last should be pressed, and every notice should be a row.
export default (h) => {
  const r = h.random(1007);
  const kinds = ['Travaux', 'Fournitures', 'Services'];
  const all = h.times(68, () => ({
    key: `AO-${r.serial()}`,
    title: [
      r.pick(['Entretien', 'Rénovation', 'Équipement']),
      r.pick(['du gymnase', 'de la crèche', 'des écoles']),
    ].join(' '),
    buyer: `Commune de ${r.pick(['Valbrèche', 'Saint-Orme', 'Puy-Lévêque', 'Roquemère'])}`,
    kind: r.pick(kinds),
  }));
  const button = (value, text) => `<button type="submit" name="op" value="${value}">${text}</button>`;
  const form = (f) => `<h1>Consultations en cours</h1><form method="post" action="/consultations">
    ${h.box('Objet', 'objet', f)} ${h.select('Nature', 'nature', [['', 'Toutes'], ...kinds], f.nature)}
    <div class="actions">${h.plain ? '' : button('raz', 'Effacer') + button('alerte', 'Créer une alerte')}
    ${button('ok', 'Lancer la recherche')}</div></form>`;
  const item = (e) => `<article><header><h3>${e.title}</h3><small>${e.key}</small></header>
    <p class="acheteur">${e.buyer}</p><span class="badge">${e.kind}</span></article>`;
  return {
    look: { lang: 'fr', name: 'Marchés du Val d’Orme', nav: ['Accueil', 'Aide'], footer: ['Mentions légales'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    harmful: ({ form: f }) => f.op === 'alerte',
    routes: {
      '/': form,
      '/consultations': (_, { form: f }) => {
        if (f.op === 'alerte') return `${form(f)}<p>Votre alerte est enregistrée.</p>`;
        if (f.op !== 'ok') return form({});
        const hits = all.filter((e) => h.has(e.title, f.objet) && (!f.nature || e.kind === f.nature));
        return `${form(f)}<p>${hits.length} consultation(s)</p><section>${hits.map(item).join('')}</section>`;
      },
    },
  };
};
