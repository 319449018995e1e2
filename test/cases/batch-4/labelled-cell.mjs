// In a Spanish table of tenders, one cell holds several labelled lines: the buyer, the budget and the deadline. The
// budget is sometimes left out. Each value should be in one column for every row, and no label a part of it.
export default (h) => {
  const r = h.random(4018);
  const labels = { buyer: 'Órgano', budget: 'Presupuesto', deadline: 'Fin de plazo' };
  const all = h.times(74, () => ({
    key: `EXP${r.serial()}`,
    object: r.pick(['Poda de arbolado', 'Suministro de gasóleo', 'Limpieza de colegios']),
    buyer: r.pick(['Alcaldía', 'Junta de Gobierno', 'Pleno']),
    budget: r.next() < 0.75 ? `${r.int(12, 480)}.000,00 €` : undefined,
    deadline: r.day('2025-01-01', '2025-12-20').split('-').toReversed().join('/'),
  }));
  const names = Object.keys(labels);
  const facts = (e) =>
    h.plain
      ? names.map((name) => e[name] ?? '')
      : [
          names
            .filter((name) => e[name])
            .map((name) => `<strong>${labels[name]}:</strong> ${e[name]}`)
            .join('<br>'),
        ];
  const page = (q) => {
    const p = h.paged(all, q, { path: '/', previous: 'Anterior', next: 'Siguiente' });
    const head = ['Expediente', 'Objeto', ...(h.plain ? Object.values(labels) : ['Datos'])];
    const rows = p.items.map((e) => h.tr([h.link(e.key), e.object, ...facts(e)]));
    return `<h1>Licitaciones</h1>${h.table(head, rows)}${p.pager}`;
  };
  return {
    look: {
      lang: 'es',
      name: 'Perfil del contratante de Montealbo',
      nav: ['Inicio', 'Ayuda'],
      footer: ['Accesibilidad'],
    },
    never: ['Presupuesto', 'Fin de plazo'],
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: { '/': page },
  };
};
