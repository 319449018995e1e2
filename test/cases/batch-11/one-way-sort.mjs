// An Italian notice board sorted by date, where many acts share a date and each page orders them in its own way. Paging
// so repeats some acts and never shows others, though the rows add up to the stated total. The heading "Numero" sorts
// by number, which is steady. The user expects every act, once.
export default (h) => {
  const r = h.random(1214);
  const days = h.times(11, (i) => `2025-10-${String(2 + i * 2).padStart(2, '0')}`);
  const all = h.times(156, () => ({
    key: `DT-${r.serial()}`,
    date: r.pick(days),
    subject: `${r.pick(['Liquidazione fattura', 'Impegno di spesa', 'Affidamento diretto'])} per ${r.pick([
      'mensa scolastica',
      'verde pubblico',
      'sgombero neve',
      'biblioteca',
      'illuminazione',
    ])}`,
    office: r.pick(['Ragioneria', 'Lavori pubblici', 'Servizi sociali', 'Segreteria']),
  }));
  const shown = (iso) => iso.split('-').reverse().join('/');
  const page = (q) => {
    const dice = h.random(h.plain ? 1 : Number.parseInt(q.page) || 1);
    const list =
      q.ordina === 'numero'
        ? all.toSorted((a, b) => a.key.localeCompare(b.key))
        : all
            .map((act) => ({ ...act, lot: dice.next() }))
            .sort((a, b) => b.date.localeCompare(a.date) || a.lot - b.lot);
    const p = h.paged(list, q, { path: '/', previous: 'Precedente', next: 'Successiva' });
    const head = [
      '<a href="/?ordina=numero" title="Ordina per numero">Numero</a>',
      'Oggetto',
      'Ufficio',
      '<a href="/?ordina=data" title="Ordina per data">Pubblicazione</a>',
    ];
    const rows = p.items.map((a) => h.tr([a.key, h.link(a.key, a.subject), a.office, shown(a.date)]));
    return `<h1>Albo pretorio</h1><div class="portlet-body"><p>${all.length} atti trovati. Pagina ${p.page} di
${p.pages}</p><div class="table-responsive">${h.table(head, rows, ' class="table table-hover"')}</div>${p.pager}</div>`;
  };
  return {
    look: {
      lang: 'it',
      name: 'Comune di Valdiserra Alta',
      nav: ['Amministrazione', 'Novità', 'Servizi', 'Vivere il comune'],
      footer: ['Note legali', 'Dichiarazione di accessibilità', 'Contatti'],
    },
    records: all.map(({ key, date, ...values }) => ({ key, values: { ...values, date: shown(date) } })),
    routes: { '/': page },
  };
};
