// A Portuguese list of contracts numbers its lines 1, 2, 3 in a first column. Then four contracts are added at the top,
// so every line has a new number, and one contract's supplier is corrected. Those five are the only changes.
export default (h) => {
  const r = h.random(1016);
  const make = () => ({
    key: `CT-${r.serial()}`,
    supplier: `${r.pick(['Ribeira', 'Atlântico', 'Açor'])} ${r.pick(['Obras', 'Limpezas', 'Sistemas'])}, Lda.`,
    object: r.pick(['Pavimentação', 'Refeições escolares', 'Iluminação pública', 'Vigilância']),
  });
  let all = h.times(83, make);
  const fresh = h.times(4, make);
  const records = () => all.map(({ key, ...values }) => ({ key, values }));
  return {
    look: { lang: 'pt', name: 'Município de Vale Formoso', nav: ['Município', 'Serviços'], footer: ['Contactos'] },
    records: records(),
    then: {
      added: fresh.map((e) => e.key),
      changed: [all[30].key],
      change() {
        all[30].supplier = 'Montejunto Engenharia, S.A.';
        all = [...fresh, ...all];
        return records();
      },
    },
    routes: {
      '/': (q) => {
        const p = h.paged(all, q, { path: '/', previous: 'Anterior', next: 'Seguinte' });
        const skip = h.plain ? 1 : 0;
        const rows = p.items.map((e, i) => h.tr([p.first + i, e.key, e.object, e.supplier].slice(skip)));
        return `<h1>Contratos celebrados</h1><p>Total: ${all.length} registos</p>
          ${h.table(['#', 'Contrato', 'Objeto', 'Adjudicatário'].slice(skip), rows)}${p.pager}`;
      },
    },
  };
};
