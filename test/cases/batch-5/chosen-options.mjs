// A Spanish application shows each file's stage in a disabled drop-down list, which holds every stage and has one
// selected. Each row should have its own stage, and not the text of all the options.
export default (h) => {
  const r = h.random(5023);
  const stages = ['Sin asignar', 'En trámite', 'Resuelto', 'Archivado'];
  const all = h.times(65, () => ({
    key: `EX-${r.serial()}`,
    subject: r.pick(['Vado permanente', 'Terraza de bar', 'Obra menor']),
    district: r.pick(['Centro', 'La Vega', 'Ensanche']),
    stage: r.pick(stages.slice(1)),
  }));
  const option = (text, e) => `<option${text === e.stage ? ' selected' : ''}>${text}</option>`;
  const stage = (e) =>
    h.plain ? e.stage : `<select disabled>${stages.map((text) => option(text, e)).join('')}</select>`;
  const page = (q) => {
    const p = h.paged(all, q, { path: '/', previous: 'Anterior', next: 'Siguiente' });
    const rows = p.items.map((e) => h.tr([e.key, e.subject, e.district, stage(e)]));
    return `<h1>Consulta de expedientes</h1>${h.table(['Expediente', 'Asunto', 'Distrito', 'Estado'], rows)}${p.pager}`;
  };
  return {
    look: { lang: 'es', name: 'Sede electrónica de Torrealta', nav: ['Trámites', 'Ayuda'], footer: ['Aviso legal'] },
    never: [stages[0]],
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: { '/': page },
  };
};
