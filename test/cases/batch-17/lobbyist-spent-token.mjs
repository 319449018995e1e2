// A Spanish register needs a province, and each post needs a token that works once. The results page has the page
// buttons with a new token, but no search form. The user expects the entries of every province.
export default (h) => {
  const r = h.random(1703);
  const provinces = ['Almadén Alto', 'Bajo Tormal', 'Costa Brumosa', 'Valdeñora'];
  const all = h.times(139, () => ({
    key: `GI-${r.serial()}`,
    name: `${r.pick(['Asociación', 'Fundación', 'Consultora'])} ${r.place()}`,
    province: r.pick(provinces),
    field: r.pick(['Energía', 'Sanidad', 'Transporte']),
  }));
  const live = new Set();
  const post = (fields) => {
    const token = `f${r.int(1e8, 9e8).toString(16)}${r.int(1e8, 9e8).toString(16)}`;
    live.add(token);
    return `<form method="post" action="/buscar"><input type="hidden" name="token" value="${token}">${fields}</form>`;
  };
  const form = () =>
    `<h1>Grupos de interés</h1>${post(
      `${h.select('Provincia (obligatorio)', 'prov', [['', 'Seleccione'], ...provinces])} <button>Buscar</button>`,
    )}`;
  return {
    look: { name: 'Portal de Transparencia', lang: 'es', nav: ['Contratos', 'Agendas'], footer: ['Aviso legal'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': form,
      '/buscar': (_, { form: f }) => {
        if (!live.delete(f.token) && !h.plain) return '<p>El formulario ya fue enviado. <a href="/">Volver</a></p>';
        if (!f.prov) return `${form()}<p class="error">Debe indicar la provincia.</p>`;
        const hits = all.filter((x) => x.province === f.prov);
        const p = h.paged(hits, { page: f.pagina }, { path: '/', size: 15 });
        const to = (n, text) => (n < 1 || n > p.pages ? '' : `<button name="pagina" value="${n}">${text}</button>`);
        const rows = p.items.map((x) => h.tr([x.key, x.name, x.province, x.field]));
        return `<h1>Resultados</h1><p>${hits.length} registros. <a href="/">Nueva búsqueda</a></p>
${h.table(['Inscripción', 'Denominación', 'Provincia', 'Ámbito'], rows)}
${post(`<input type="hidden" name="prov" value="${h.esc(f.prov)}">
${to(p.page - 1, 'Anterior')} ${to(p.page + 1, 'Siguiente')}`)}`;
      },
    },
  };
};
