// A French table of evening classes shows a lowered fee as the new amount followed by the old one, which a class in
// the style sheet strikes through. The user expects the fee now due in one column, apart from the old one.
export default (h) => {
  const r = h.random(1519);
  const classes = h.times(98, () => {
    const fee = r.int(40, 260);
    return {
      key: `AT${r.serial()}`,
      fee: `${fee},00 €`,
      former: r.int(1, 4) === 1 ? `${fee + r.int(10, 60)},00 €` : '',
      title: `${r.pick(['Poterie', 'Reliure', 'Solfège', 'Couture'])} ${r.pick(['débutants', 'confirmés', 'ados'])}`,
    };
  });
  const amount = ({ fee, former }) => (former && !h.plain ? `${fee} <span class="barre">${former}</span>` : fee);
  return {
    look: { lang: 'fr', name: 'Ateliers du soir de Brumelles', nav: ['Lieux', 'Calendrier'], footer: ['Règlement'] },
    never: classes
      .filter(({ former }) => former)
      .slice(0, 3)
      .map(({ fee, former }) => `${fee} ${former}`),
    records: classes.map(({ key, title, fee }) => ({ key, values: { title, fee } })),
    routes: {
      '/': (q) => {
        const p = h.paged(classes, q, { path: '/', size: 25, previous: 'Précédent', next: 'Suivant' });
        const rows = p.items.map((each) => h.tr([each.key, each.title, amount(each)]));
        return `<style>.barre{text-decoration:line-through;color:#777}</style><h1>Cours et tarifs</h1>
${h.table(['Code', 'Atelier', 'Tarif'], rows)}${p.pager}`;
      },
    },
  };
};
