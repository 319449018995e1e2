// In a Spanish table of contract awards, a void tender has one cell across the supplier and value columns. The cells
// after it are still the date and the buyer. The user expects those in their proper columns for every tender.
export default (h) => {
  const r = h.random(1320);
  const all = h.times(92, (i) => ({
    key: `CT/${r.serial()}`,
    subject: `${r.pick(['Lencería', 'Oxígeno', 'Guantes'])} para el Hospital de ${r.place()}`,
    ...(i % 6 !== 2 && { supplier: `Suministros ${r.place()}`, sum: `${r.int(10, 900)}.${r.int(100, 999)},00` }),
    date: r.day('2024-01-01', '2025-11-30').split('-').reverse().join('/'),
    buyer: r.pick(['Almacén central', 'Mantenimiento', 'Farmacia']),
  }));
  const note = 'Declarada desierta';
  const gone = h.plain ? `<td>${note}</td><td></td>` : `<td colspan="2" align="center">${note}</td>`;
  const line = (t) => `<tr><th scope="row">${t.key}</th><td>${t.subject}</td>
${t.supplier ? `<td>${t.supplier}</td><td align="right">${t.sum}</td>` : gone}
<td>${t.date}</td><td>${t.buyer}</td></tr>`;
  return {
    look: {
      lang: 'es',
      name: 'Área de Salud de Peñalumbre',
      nav: ['Hospitales', 'Empleo', 'Contratación'],
      footer: ['Aviso legal', 'Contacto'],
    },
    records: all.map(({ key, ...values }) => ({ key, values: { ...values, note: values.supplier ? [] : [note] } })),
    routes: {
      '/': (q) => {
        const p = h.paged(all, q, { path: '/', size: 40, previous: 'Anterior', next: 'Siguiente' });
        const head = ['Expediente', 'Objeto', 'Adjudicatario', 'Importe', 'Fecha', 'Unidad'];
        return `<div class="item-page"><h1>Licitaciones resueltas</h1><div itemprop="articleBody">
${h.table(head, p.items.map(line))}${p.pager}</div></div>`;
      },
    },
  };
};
