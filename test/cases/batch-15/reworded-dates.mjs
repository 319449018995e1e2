// A German register of clubs first writes dates as "7. März 2019", and later as 07.03.2019. The days are the same.
// Two clubs are dissolved meanwhile, and the user expects a refresh to list only those.
export default (h) => {
  const r = h.random(1514);
  const months = 'Januar Februar März April Mai Juni Juli August September Oktober November Dezember'.split(' ');
  const clubs = h.times(86, () => ({
    key: `VR ${r.serial()}`,
    date: r.day('2005-01-01', '2025-10-31'),
    state: 'aktiv',
    name: `${r.pick(['Imkerverein', 'Ruderclub', 'Singkreis'])} ${r.pick(['Eschbrunn', 'Farnheide', 'Kieselbach'])}`,
  }));
  const dissolved = [clubs[9], clubs[58]];
  let numeric = false;
  const written = (iso) => {
    const [year, month, day] = iso.split('-');
    return numeric ? `${day}.${month}.${year}` : `${Number(day)}. ${months[month - 1]} ${year}`;
  };
  const card = (club) => `<section class="verein"><h2>${club.name}</h2><dl><dt>Nummer</dt><dd>${club.key}</dd>
<dt>Eingetragen am</dt><dd>${written(club.date)}</dd><dt>Stand</dt><dd>${club.state}</dd></dl></section>`;
  return {
    look: { lang: 'de', name: 'Vereinsportal Farnheide', nav: ['Gründen', 'Förderung'], footer: ['Impressum'] },
    records: clubs.map(({ key, name, state, date }) => ({ key, values: { name, state, entered: written(date) } })),
    routes: {
      '/': (q) => {
        const p = h.paged(clubs, q, { path: '/', previous: 'Zurück', next: 'Weiter' });
        return `<h1>Vereine</h1><p>${clubs.length} Einträge</p><div>${p.items.map(card).join('')}</div>${p.pager}`;
      },
    },
    then: {
      change() {
        numeric = !h.plain;
        for (const club of dissolved) club.state = 'aufgelöst';
        // Either way of writing the date is right, so only its year is asked for.
        return clubs.map(({ key, name, state, date }) => ({ key, values: { name, state, entered: date.slice(0, 4) } }));
      },
      changed: dissolved.map(({ key }) => key),
    },
  };
};
