// A Danish list of organic farms gives a line to each field. Only a farm's first line names it; further lines start
// with one empty cell across those columns. The user expects every field in a row that names its farm.
export default (h) => {
  const r = h.random(1420);
  const farms = h.times(79, () => ({
    key: `ØK${r.serial()}`,
    name: `${r.pick(['Lærke', 'Hylde', 'Mose', 'Tjørne', 'Bække'])}${r.pick(['gården', 'lund', 'holm', 'minde'])}`,
    fields: h.times(r.pick([1, 1, 2, 2, 4]), () => [`Mark ${r.serial()}`, `${r.int(2, 60)},${r.int(1, 9)} ha`]),
  }));
  const lines = (farm) =>
    farm.fields.map(([field, area], i) => {
      const lead = i && !h.plain ? '<td colspan="2">&nbsp;</td>' : `<td>${farm.key}</td><td>${farm.name}</td>`;
      return `<tr>${lead}<td>${field}</td><td align="right">${area}</td></tr>`;
    });
  return {
    look: {
      lang: 'da',
      name: 'Økologikontoret Hyldeø',
      nav: ['Tilskud', 'Kontrol', 'Vejledning'],
      footer: ['Cookies', 'Kontakt'],
    },
    split: true,
    records: farms.map((farm) => ({ key: farm.key, values: { name: farm.name, fields: farm.fields.flat() } })),
    routes: {
      '/': (q) => {
        const p = h.paged(farms, q, { path: '/', size: 18, previous: 'Forrige', next: 'Næste' });
        const grid = h.table(['Autorisation', 'Bedrift', 'Mark', 'Areal'], p.items.flatMap(lines), ' rules="rows"');
        return `<h1>Økologiske arealer</h1>${grid}${p.pager}`;
      },
    },
  };
};
