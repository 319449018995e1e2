// A Spanish list of contracts in which each record takes two lines of the table. The file number spans both; the first
// line has the subject, date and amount, and the second the contractor, procedure and state. The header has the same
// two lines. The user expects one row for each contract, with all six values.
export default (h) => {
  const r = h.random(1221);
  const all = h.times(87, () => ({
    key: `EXP-${r.serial()}`,
    subject: `${r.pick(['Limpieza', 'Reforma', 'Vigilancia', 'Climatización'])} ${r.pick([
      'del mercado',
      'de la piscina',
      'del archivo',
      'de los colegios',
    ])}`,
    date: r.day('2023-01-10', '2025-11-14').split('-').reverse().join('/'),
    amount: `${r.int(11, 380)}.${r.int(100, 999)},00 €`,
    firm: `${r.pick(['Servicios', 'Obras', 'Montajes'])} ${r.pick(['Valdeñar', 'Torrelinde', 'Peñaluz'])}, S.L.`,
    procedure: r.pick(['Abierto', 'Simplificado', 'Negociado']),
    state: r.pick(['Adjudicado', 'Formalizado', 'Finalizado']),
  }));
  const lines = (tag, [key, ...rest], shade) => {
    const cells = (texts) => texts.map((text) => `<${tag}>${text}</${tag}>`).join('');
    if (h.plain) return `<tr class="${shade}">${cells([key, ...rest])}</tr>`;
    return `<tr class="${shade}"><${tag} rowspan="2">${key}</${tag}>${cells(rest.slice(0, 3))}</tr>
<tr class="${shade}">${cells(rest.slice(3))}</tr>`;
  };
  const head = ['Expediente', 'Objeto', 'Fecha', 'Importe', 'Adjudicatario', 'Procedimiento', 'Estado'];
  const form = (q) => `<h1>Perfil del contratante</h1>
${h.form('/contratos', [h.box('Objeto', 'objeto', q)], 'Buscar')}`;
  return {
    look: {
      lang: 'es',
      name: 'Ayuntamiento de Peñalinde del Río',
      nav: ['Trámites', 'Tablón', 'Contratación', 'Transparencia'],
      footer: ['Aviso legal', 'Accesibilidad', 'Calendario'],
      head: '<meta charset="utf-8"><style>.filaPar{background:#e8eef4}</style>',
    },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': form,
      '/contratos': (q) => {
        const hits = all.filter((c) => h.has(c.subject, q.objeto));
        if (hits.length === 0) return `${form(q)}<p>No se han encontrado expedientes.</p>`;
        const p = h.paged(hits, q, { path: '/contratos', size: 15, previous: 'Anterior', next: 'Siguiente' });
        const rows = p.items.map(({ key, ...rest }, i) =>
          lines('td', [h.link(key), ...Object.values(rest)], i % 2 ? 'filaPar' : 'filaImpar'),
        );
        return `${form(q)}<p>${hits.length} expedientes encontrados</p><table id="listado">
<thead>${lines('th', head, 'cabecera')}</thead><tbody>${rows.join('')}</tbody></table>${p.pager}`;
      },
    },
  };
};
