// A Polish table made to fold on phones: every cell begins with a copy of its column's name, which the style sheet
// hides on wide screens. The user expects the values without those labels.
export default (h) => {
  const r = h.random(1120);
  const jobs = ['Przebudowa chodnika', 'Dostawa węgla', 'Odśnieżanie dróg', 'Remont świetlicy'];
  const all = h.times(96, () => ({
    key: `ZP.271.${r.serial()}`,
    name: `${r.pick(jobs)} w sołectwie ${r.pick(['Łąkówek', 'Żurawino', 'Dębiny'])}`,
    mode: r.pick(['podstawowy', 'z wolnej ręki', 'nieograniczony']),
    date: r.day('2023-01-01', '2025-11-30').split('-').reverse().join('.'),
  }));
  const head = ['Znak sprawy', 'Nazwa zamówienia', 'Tryb postępowania', 'Termin składania'];
  const cell = (value, i) => `<span class="ui-column-title">${head[i]}</span>${value}`;
  return {
    look: {
      lang: 'pl',
      name: 'Biuletyn Gminy Żurawino',
      nav: ['Urząd', 'Rada Gminy', 'Zamówienia', 'Budżet'],
      footer: ['Redakcja', 'Rejestr zmian', 'Deklaracja dostępności'],
      head: '<meta charset="utf-8"><link rel="stylesheet" href="/theme/components.css">',
    },
    never: head,
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/theme/components.css': () => ({
        headers: { 'content-type': 'text/css' },
        body: `.ui-datatable-reflow td .ui-column-title{display:none}
@media (max-width:640px){.ui-datatable-reflow td,.ui-datatable-reflow td .ui-column-title{display:block}}`,
      }),
      '/': (q) => {
        const p = h.paged(all, q, { path: '/', previous: 'Poprzednia', next: 'Następna' });
        const rows = p.items
          .map((z) => [h.link(z.key), z.name, z.mode, z.date])
          .map((cells) => h.tr(h.plain ? cells : cells.map(cell), ' class="ui-widget-content" role="row"'));
        return `<h1>Zamówienia publiczne</h1><p>Liczba wyników: ${all.length}</p>
<div class="ui-datatable ui-widget ui-datatable-reflow">${h.table(head, rows, ' role="grid"')}</div>${p.pager}`;
      },
    },
  };
};
