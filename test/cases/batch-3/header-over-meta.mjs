// A Hungarian site is sent in ISO-8859-2, as its HTTP header says, while its template's meta tag still says UTF-8.
// Browsers believe the header. Every bailiff should be a row, with ő and ű as they are shown.
export default (h) => {
  const r = h.random(3021);
  const latin2 = h.charset('iso-8859-2');
  const all = h.times(69, () => ({
    key: `VH-${r.serial()}`,
    name: [r.pick(['Szőke', 'Fűzi', 'Erdős', 'Kővári', 'Szűcs']), r.pick(['Győző', 'Enikő', 'Ödön', 'Ágnes'])].join(
      ' ',
    ),
    seat: r.pick(['Felsőrét', 'Hűvösfalva', 'Kőhalom']),
  }));
  const look = { lang: 'hu', name: 'Tiszaháti Végrehajtói Kamara', nav: ['Hírek', 'Árverések'], footer: ['Kapcsolat'] };
  const page = (q) => {
    const p = h.paged(all, q, { path: '/', size: 25, previous: 'Előző', next: 'Következő' });
    const main = `<h1>Névjegyzék</h1><p>Találatok száma: ${all.length}</p>
      ${h.table(
        ['Jelvényszám', 'Név', 'Székhely'],
        p.items.map((e) => h.tr(Object.values(e))),
      )}${p.pager}`;
    if (h.plain) return main;
    return {
      headers: { 'content-type': 'text/html; charset=ISO-8859-2' },
      body: latin2.bytes(h.furnished(look, main)),
    };
  };
  return { look, records: all.map(({ key, ...values }) => ({ key, values })), routes: { '/': page } };
};
