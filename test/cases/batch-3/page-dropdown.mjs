// A Spanish list has no page links. The only way on is a drop-down list, "Ir a la página", whose options are addresses
// that a script goes to. There is no total of records. Every association should be a row.
export default (h) => {
  const r = h.random(3009);
  const all = h.times(111, () => ({
    key: `AS-${r.serial()}`,
    name: [
      r.pick(['Peña', 'Asociación', 'Círculo']),
      r.pick(['El Almendro', 'La Cigüeña', 'Río Chico', 'Los Arcos']),
    ].join(' '),
    scope: r.pick(['Cultural', 'Vecinal', 'Deportiva']),
  }));
  const page = (q) => {
    const p = h.paged(all, q, { path: '/', previous: 'Anterior', next: 'Siguiente' });
    const options = h.times(
      p.pages,
      (i) => `<option value="/?page=${i + 1}"${i + 1 === p.page ? ' selected' : ''}>${i + 1}</option>`,
    );
    const jump = `<p>Ir a la página <select onchange="location.href=this.value">${options.join('')}</select></p>`;
    return `<h1>Registro de asociaciones</h1>
      ${h.table(
        ['Inscripción', 'Denominación', 'Ámbito'],
        p.items.map((e) => h.tr(Object.values(e))),
      )}
      ${h.plain ? p.pager : jump}`;
  };
  return {
    look: {
      lang: 'es',
      name: 'Ayuntamiento de Villaseca del Río',
      nav: ['Trámites', 'Noticias'],
      footer: ['Aviso legal'],
    },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: { '/': page },
  };
};
