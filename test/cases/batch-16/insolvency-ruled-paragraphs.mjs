// French legal notices typed into one block of text: a heading, a paragraph of labelled lines and a rule, with nothing
// around each notice. Some end in a remark. The user expects a row for each notice, with its own values.
export default (h) => {
  const r = h.random(1621);
  const all = h.times(72, () => ({
    key: `PC-${r.serial()}`,
    firm: `${r.pick(['Boulangerie', 'Transports', 'Menuiserie'])} ${r.place()} SARL`,
    kind: r.pick(['Liquidation judiciaire', 'Redressement judiciaire', 'Sauvegarde']),
    date: r.day('2025-01-01', '2025-11-30').split('-').reverse().join('/'),
    agent: `Étude ${r.place()}`,
  }));
  const notice = (x, i) => {
    const text = `<h3>${x.firm}</h3><p><strong>Dossier&nbsp;:</strong> ${x.key}<br>
<strong>Procédure&nbsp;:</strong> ${x.kind}<br><strong>Jugement du&nbsp;:</strong> ${x.date}<br>
<strong>Mandataire&nbsp;:</strong> ${x.agent}</p>${i % 5 === 2 ? '<p><em>Avis rectificatif.</em></p>' : ''}`;
    return h.plain ? `<article>${text}</article>` : `${text}<hr>`;
  };
  const page = (q) => {
    const p = h.paged(all, q, { path: '/', size: 25, previous: 'Précédent', next: 'Suivant' });
    return `<h1>Procédures collectives</h1><div class="entry-content"><p>Les créances se déclarent sous deux mois.</p>
${p.items.map(notice).join('\n')}<h3>Nous joindre</h3><p>Le greffe reçoit de 9 h à 12 h.</p></div>${p.pager}`;
  };
  return {
    look: { name: 'Greffe de Montcléry', lang: 'fr', nav: ['Formalités', 'Audiences'], footer: ['Mentions légales'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    never: ['Nous joindre'],
    routes: { '/': page },
  };
};
