// A French list pages to a clean end, but says under its table that 23 further decisions are not published online. The
// table must not be called complete.
export default (h) => {
  const r = h.random(7013);
  const all = h.times(76, () => ({
    key: `DC-${r.serial()}`,
    firm: `${r.place()} SARL`,
    penalty: r.pick(['Blâme', 'Avertissement', 'Radiation']),
  }));
  const page = (q) => {
    const p = h.paged(all, q, { path: '/', previous: 'Précédent', next: 'Suivant' });
    return `<h1>Décisions disciplinaires</h1><p>${all.length + (h.plain ? 0 : 23)} décisions</p>
      ${h.table(
        ['Décision', 'Société', 'Sanction'],
        p.items.map((e) => h.tr(Object.values(e))),
      )}
      ${h.plain ? '' : '<p><i>23 de ces décisions ne sont consultables que sur place, au greffe.</i></p>'}${p.pager}`;
  };
  return {
    look: { name: 'Chambre de discipline', lang: 'fr', nav: ['Missions', 'Audiences'], footer: ['Mentions légales'] },
    unreachable: !h.plain,
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: { '/': page },
  };
};
