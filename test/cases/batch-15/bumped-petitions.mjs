// Dutch petitions are ordered by their latest signature. Five times during the first reading, a petition from further
// down is signed and moves to the first page, and the rest slide along. The user expects each petition once.
export default (h) => {
  const r = h.random(1506);
  const petitions = h.times(156, () => ({
    key: `PT${r.serial()}`,
    values: {
      title: `${r.pick(['Meer bomen', 'Een zebrapad', 'Minder lawaai', 'Een speeltuin'])} in ${r.pick([
        'Riet',
        'Wilgen',
        'Kievit',
        'Molen',
      ])}${r.pick(['wijk', 'buurt', 'hoek'])}`,
    },
  }));
  const order = petitions.map((petition, i) => ({
    ...petition,
    signed: new Date(Date.UTC(2025, 10, 30 - i)).toISOString().slice(0, 10),
  }));
  const signings = new Map(
    h.plain
      ? []
      : [
          [2, 140],
          [3, 97],
          [5, 151],
          [7, 128],
          [8, 149],
        ],
  );
  let views = 0;
  const list = (q) => {
    const from = signings.get(++views);
    if (from) order.unshift({ ...order.splice(from, 1)[0], signed: '2025-12-01' });
    const p = h.paged(order, q, { path: '/', size: 12, previous: 'Vorige', next: 'Volgende' });
    const cards = p.items.map(
      ({ key, values, signed }) => `<article class="petitie"><h2>${values.title}</h2>
<p>Kenmerk: ${key}</p><p>Laatst getekend: <time>${signed}</time></p></article>`,
    );
    return `<h1>Petities</h1><p>${order.length} resultaten, laatst getekend eerst</p>${cards.join('')}${p.pager}`;
  };
  return {
    look: { lang: 'nl', name: 'Stem van Kievitdam', nav: ['Zo werkt het', 'Nieuws'], footer: ['Privacy', 'Contact'] },
    records: petitions,
    routes: { '/': list },
  };
};
