// A Dutch register is one definition list. Each interpreter is a <dt> followed by three or four <dd>, with nothing
// around them. Each interpreter should be a row.
export default (h) => {
  const r = h.random(2015);
  const all = h.times(67, () => ({
    key: `WB${r.serial()}`,
    name: [
      r.pick(['Anouk', 'Daan', 'Femke', 'Joost']),
      r.pick(['van Elsloo', 'de Reiger', 'ter Molen', 'Kuijpers']),
    ].join(' '),
    language: r.pick(['Arabisch', 'Pools', 'Oekraïens', 'Turks']),
    town: r.pick(['Westerveen', 'Oud-Zijl', 'Duinhoven']),
    field: r.next() < 0.4 ? r.pick(['Strafzaken', 'Gezondheidszorg']) : undefined,
  }));
  const entry = (e) => `<dt>${e.name}</dt><dd>Nummer: ${e.key}</dd><dd>Taal: ${e.language}</dd>
    ${e.field ? `<dd>Specialisatie: ${e.field}</dd>` : ''}<dd>Plaats: ${e.town}</dd>`;
  return {
    look: {
      lang: 'nl',
      name: 'Bureau Beëdigde Tolken',
      nav: ['Inschrijven', 'Klachten'],
      footer: ['Toegankelijkheid'],
    },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': (q) => {
        const p = h.paged(all, q, { path: '/', previous: 'Vorige', next: 'Volgende' });
        const entries = p.items.map((e) => (h.plain ? `<div>${entry(e)}</div>` : entry(e)));
        return `<h1>Register van tolken</h1><dl>${entries.join('\n')}</dl>${p.pager}`;
      },
    },
  };
};
