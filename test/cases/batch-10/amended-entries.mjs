// German cards are sorted by their last change. Then three entries are amended, which moves them to the top, and two
// are new. The user expects three changes, two additions and no removal.
export default (h) => {
  const r = h.random(10105);
  const look = {
    name: 'Lobbyregister des Landtags',
    lang: 'de',
    nav: ['Aktuelles', 'Themen', 'Service'],
    footer: ['Impressum', 'Datenschutz'],
  };
  const make = () => ({
    key: `R0${r.serial()}`,
    name: `${r.pick(['Verband', 'Forum', 'Initiative'])} ${r.place()} e. V.`,
    staff: `${r.int(2, 40)} Personen`,
    date: r.day('2025-01-01', '2025-10-31'),
  });
  const all = h.times(74, make).sort(h.newestFirst);
  const fresh = h.times(2, () => ({ ...make(), date: '2025-11-20' }));
  const amended = [all[12], all[40], all[73]];
  const card = (
    x,
  ) => `<div class="eintrag"><h3>${h.link(x.key, x.name)}</h3><dl><dt>Registernummer</dt><dd>${x.key}</dd>
  <dt>Beschäftigte</dt><dd>${x.staff}</dd>
  <dt>Letzte Änderung</dt><dd>${x.date.split('-').reverse().join('.')}</dd></dl></div>`;
  const page = (q) => {
    const p = h.paged(all, q, { path: '/', size: 10, previous: 'Zurück', next: 'Weiter' });
    return `<h1>Registereinträge</h1><p>${all.length} Einträge</p>${p.items.map(card).join('')}${p.pager}`;
  };
  const change = () => {
    for (const x of amended) Object.assign(x, { staff: '55 Personen', date: '2025-11-18' });
    all.push(...fresh);
    if (!h.plain) all.sort(h.newestFirst);
    return records();
  };
  const routes = { '/': page };
  const records = () => all.map((x) => ({ key: x.key, values: { name: x.name, staff: x.staff } }));
  return {
    look,
    records: records(),
    routes,
    then: { change, added: fresh.map((x) => x.key), changed: amended.map((x) => x.key) },
  };
};
