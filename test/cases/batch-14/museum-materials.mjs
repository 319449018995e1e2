// A museum catalogue ends each object's tile with a list of its materials: mostly one, sometimes two or three.
// The user expects them all, and, since nothing changes afterwards, a refresh that lists no change.
export default (h) => {
  const r = h.random(1417);
  const objects = h.times(108, () => {
    const stock = ['Messing', 'Eiche', 'Leder', 'Glas', 'Zinn', 'Leinen'];
    const count = r.pick([1, 1, 1, 1, 1, 1, 1, 1, 2, 3]);
    const materials = h.times(count, () => stock.splice(r.int(0, stock.length - 1), 1)[0]);
    const title = `${r.pick(['Laterne', 'Waage', 'Truhe', 'Kanne'])} aus ${r.pick(['Moosried', 'Auried', 'Tannau'])}`;
    return { key: `Inv-${r.serial()}`, values: { title, materials: materials.slice(0, h.plain ? 1 : 3) } };
  });
  const tile = ({ key, values }) => `<figure class="objekt"><img src="/img/objekt.svg" alt=""><figcaption>
<h4>${h.link(key, values.title)}</h4><small>${key}</small>
<ul class="chips">${values.materials.map((name) => `<li>${name}</li>`).join('')}</ul></figcaption></figure>`;
  return {
    look: {
      lang: 'de',
      name: 'Heimatmuseum Moosried',
      nav: ['Besuch', 'Ausstellungen', 'Verein'],
      footer: ['Impressum', 'Bildrechte'],
    },
    records: objects,
    routes: {
      '/': (q) => {
        const p = h.paged(objects, q, { path: '/', size: 9, previous: '‹', next: '›' });
        return `<h1>Sammlung</h1><p>${objects.length} Objekte</p><div>${p.items.map(tile).join('')}</div>${p.pager}`;
      },
    },
    then: { change: () => objects },
  };
};
