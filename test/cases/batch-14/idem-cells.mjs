// A French archive inventory writes "idem" where a commune or a kind of document is the same as on the line above.
// Each page starts in full. The user expects the value that "idem" stands for.
export default (h) => {
  const r = h.random(1422);
  const communes = ['Aubrecy', 'Chantelune', 'Fresnoy-les-Saules', 'Orvillette', 'Vaudrenne'];
  const kinds = ['Cadastre', 'Délibérations', 'Recensement'];
  const boxes = communes.flatMap((commune) =>
    kinds.flatMap((kind) =>
      h.times(r.int(3, 12), () => {
        const from = r.int(1810, 1920);
        return { key: `E-${r.serial()}`, values: { commune, kind, years: `${from}-${from + r.int(2, 25)}` } };
      }),
    ),
  );
  const inventory = (q) => {
    const p = h.paged(boxes, q, { path: '/', size: 35, previous: 'Page précédente', next: 'Page suivante' });
    const lines = p.items.map(({ key, values }, i, items) => {
      const cells = ['commune', 'kind'].map((name) =>
        i && !h.plain && items[i - 1].values[name] === values[name] ? '<em>idem</em>' : values[name],
      );
      return h.tr([...cells, values.years, key]);
    });
    return `<h1>Archives communales déposées</h1><p>${boxes.length} articles</p>
${h.table(['Commune', 'Nature', 'Dates extrêmes', 'Cote'], lines, ' class="spip"')}${p.pager}`;
  };
  return {
    look: {
      lang: 'fr',
      name: 'Archives du pays de Vaudrenne',
      nav: ['Venir', 'Chercher', 'Expositions'],
      footer: ['Crédits', 'Nous écrire'],
    },
    records: boxes,
    routes: { '/': inventory },
  };
};
