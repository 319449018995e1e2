// A German list of grants writes amounts as 12.500,00 and areas as 1.250 or 3,125, where the point groups thousands
// and the comma starts decimals. Each figure should stay as it is written, and not become another number.
export default (h) => {
  const r = h.random(2020);
  const write = (n, digits) => n.toLocaleString(h.plain ? 'en-US' : 'de-DE', { minimumFractionDigits: digits });
  const all = h.times(117, () => ({
    key: `FK${r.serial()}`,
    farm: [r.pick(['Hof', 'Gut', 'Agrar GmbH']), r.pick(['Erlenbruch', 'Möwenkamp', 'Großenheide', 'Weißdorn'])].join(
      ' ',
    ),
    amount: write(r.int(40_000, 9_000_000) / 100, 2),
    trees: write(r.int(100, 999) * 10, 0),
    area: write(r.int(1001, 9999) / 1000, 3),
  }));
  return {
    look: { lang: 'de', name: 'Landesamt für Ländliche Räume', nav: ['Förderung', 'Service'], footer: ['Impressum'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': (q) => {
        const p = h.paged(all, q, { path: '/', size: 25, previous: 'zurück', next: 'vor' });
        const head = ['Kennzeichen', 'Empfänger', 'Betrag in €', 'Bäume', 'Fläche in ha'];
        return `<h1>Geförderte Aufforstungen</h1><p>Einträge ${p.first} bis ${p.last} von ${all.length}</p>
          ${h.table(
            head,
            p.items.map((e) => h.tr(Object.values(e))),
          )}${p.pager}`;
      },
    },
  };
};
