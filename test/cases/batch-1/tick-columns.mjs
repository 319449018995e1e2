// A Swedish table of serving permits shows what each one covers by a tick picture in three columns, with "Ja" or "Nej"
// as its alternative text. Each row should say yes or no for each of the three.
export default (h) => {
  const r = h.random(1023);
  const answer = () => r.pick(['Ja', 'Nej']);
  const all = h.times(77, () => ({
    key: `ST-${r.serial()}`,
    name: `${r.pick(['Krogen', 'Café', 'Värdshuset'])} ${r.pick(['Åkanten', 'Sjöboden', 'Tre Ekar', 'Fyren'])}`,
    spirits: answer(),
    outdoors: answer(),
    catering: answer(),
  }));
  const mark = (text) => (h.plain ? text : `<img src="/img/${text === 'Ja' ? 'bock' : 'kryss'}.svg" alt="${text}">`);
  const picture = (path) => () => ({
    headers: { 'content-type': 'image/svg+xml' },
    body: `<svg xmlns="http://www.w3.org/2000/svg" width="14" height="14">
      <path d="${path}" fill="none" stroke="black"/></svg>`,
  });
  return {
    look: { lang: 'sv', name: 'Älvmo kommun', nav: ['Bo och leva', 'Näringsliv'], footer: ['Om webbplatsen'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': (q) => {
        const p = h.paged(all, q, { path: '/', size: 25, previous: 'Föregående', next: 'Nästa' });
        const rows = p.items.map((e) => h.tr([e.name, e.key, ...[e.spirits, e.outdoors, e.catering].map(mark)]));
        return `<h1>Serveringstillstånd</h1><p>Visar ${p.first}–${p.last} av ${all.length}</p>
          ${h.table(['Serveringsställe', 'Tillstånd', 'Sprit', 'Uteservering', 'Catering'], rows)}${p.pager}`;
      },
      '/img/bock.svg': picture('M1 8l4 4 8-10'),
      '/img/kryss.svg': picture('M2 2l10 10M12 2L2 12'),
    },
  };
};
