// A Spanish table is grouped by municipality, each named in a band across the table with its count. A group that runs
// onto the next page has its band again. The bands are no records, and each pharmacy's row should have its
// municipality.
export default (h) => {
  const r = h.random(9111);
  const all = [
    ['Alcorán', 14],
    ['Belmonte del Río', 41],
    ['Cañaveras Altas', 1],
    ['Fuenteclara', 23],
    ['Peñarrubia', 6],
    ['Villaseca', 19],
  ].flatMap(([town, n]) =>
    h.times(n, () => ({
      key: `OF-${r.serial()}`,
      town,
      n,
      owner: `${r.pick(['Lucía', 'Andrés', 'Pilar', 'Íñigo'])} ${r.pick(['Robledo', 'Sáez', 'Quintana', 'Marín'])}`,
      street: `${r.pick(['Calle Mayor', 'Plaza Nueva', 'Avenida del Sol'])}, ${r.int(1, 90)}`,
    })),
  );
  const top = (q) =>
    `<h1>Registro de oficinas de farmacia</h1>${h.form('/farmacias', [h.box('Titular', 'titular', q)], 'Buscar')}`;
  return {
    look: {
      name: 'Colegio Farmacéutico de Sierrallana',
      lang: 'es',
      nav: ['El Colegio', 'Ciudadanos', 'Formación'],
      footer: ['Aviso legal', 'Contacto'],
    },
    records: all.map(({ key, town, owner, street }) => ({ key, values: { town, owner, street } })),
    routes: {
      '/': top,
      '/farmacias': (q) => {
        const hits = all.filter((e) => h.has(e.owner, q.titular));
        const p = h.paged(hits, q, { path: '/farmacias', size: 30, previous: 'Anterior', next: 'Siguiente' });
        const rows = p.items.map(
          (e, i) =>
            (!h.plain && p.items[i - 1]?.town !== e.town
              ? `<tr class="grupo"><td colspan="3" bgcolor="#dde"><b>${e.town}</b> (${
                  hits.filter((x) => x.town === e.town).length
                })</td></tr>`
              : '') + h.tr([e.key, e.owner, e.street, ...(h.plain ? [e.town] : [])]),
        );
        return `${top(q)}<p>Total: ${hits.length} farmacias</p>
        ${h.table(['N.º de registro', 'Titular', 'Dirección', ...(h.plain ? ['Municipio'] : [])], rows)}${p.pager}`;
      },
    },
  };
};
