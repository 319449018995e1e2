// A Dutch list of ship launches says that it runs from 1960 to today, with some every year, oldest first. It has no
// form or count, and its pages end without a word after 100 entries, in the 1990s. The later ones cannot be had, so
// the user expects those 100 and a verdict other than "complete".
export default (h) => {
  const r = h.random(1407);
  const ships = h.times(198, (i) => ({
    key: `BN ${r.serial()}`,
    values: {
      name: r.pick(['Zee', 'Duin', 'Storm', 'Wad', 'Noorder']) + r.pick(['meeuw', 'ster', 'valk', 'roos', 'licht']),
      type: r.pick(['Kotter', 'Sleepboot', 'Kustvaarder', 'Veerpont']),
      year: String(1960 + Math.floor(i / 3)),
    },
  }));
  const served = ships.slice(0, h.plain ? ships.length : 100);
  const list = (q) => {
    const p = h.paged(served, q, { path: '/', size: 20, previous: 'Vorige', next: 'Volgende' });
    const items = p.items.map(
      ({ key, values }) => `<li class="schip"><strong>${values.name}</strong>
<span class="nr">${key}</span> <span class="soort">${values.type}</span> <time>${values.year}</time></li>`,
    );
    return `<h1>Tewaterlatingen, 1960–2025</h1>
<p>Van 1960 tot en met 2025 liepen hier elk jaar schepen van stapel. De oudste staan bovenaan.</p>
<ul class="vloot">${items.join('')}</ul>${p.pager}`;
  };
  return {
    look: {
      lang: 'nl',
      name: 'Werfarchief Slikkerzijl',
      nav: ['Collectie', 'Bezoek', 'Vrijwilligers'],
      footer: ['Privacy', 'Colofon'],
    },
    unreachable: !h.plain,
    records: served,
    routes: { '/': list },
  };
};
