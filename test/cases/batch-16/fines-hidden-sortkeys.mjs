// A Swedish list of fines. Each date and amount has a hidden sort key just before it, and each cell a label that the
// style sheet shows only on phones. The user expects the values as seen, without the keys run into them.
export default (h) => {
  const r = h.random(1619);
  const months = ['jan', 'feb', 'mars', 'april', 'maj', 'juni', 'juli', 'aug', 'sep', 'okt', 'nov', 'dec'];
  const all = h.times(88, () => {
    const [iso, sum] = [r.day('2021-01-01', '2025-11-30'), r.int(20, 950)];
    return {
      key: `SA-${r.serial()}`,
      firm: `${r.place()} ${r.pick(['Fonder', 'Kredit', 'Försäkring'])} AB`,
      iso,
      sum,
      date: `${Number(iso.slice(8))} ${months[iso.slice(5, 7) - 1]} ${iso.slice(0, 4)}`,
      amount: `${sum} 000 kr`,
    };
  });
  const head = ['Diarienummer', 'Företag', 'Beslutsdatum', 'Avgift'];
  const hide = (text) => (h.plain ? '' : `<span class="sv-sort">${text}</span>`);
  const row = (x) =>
    h.tr(
      [
        x.key,
        x.firm,
        hide(x.iso.replaceAll('-', '')) + x.date,
        hide(String(x.sum * 1000).padStart(9, '0')) + x.amount.replaceAll(' ', '&nbsp;'),
      ].map((cell, i) => (h.plain ? cell : `<b class="sv-cell-label">${head[i]}</b>${cell}`)),
    );
  const css = '.sv-sort,.sv-cell-label{display:none}@media(max-width:480px){.sv-cell-label{display:block}}';
  return {
    look: {
      name: 'Marknadstillsynen',
      lang: 'sv',
      nav: ['Tillstånd', 'Konsument'],
      footer: ['Kakor', 'Kontakt'],
      head: '<meta charset="utf-8"><link rel="stylesheet" href="/site.css">',
    },
    records: all.map(({ key, firm, date, amount }) => ({ key, values: { firm, date, amount } })),
    routes: {
      '/': () => `<h1>Sanktionsavgifter</h1>${h.table(head, all.map(row), ' class="sv-table sortable"')}`,
      '/site.css': () => ({ headers: { 'content-type': 'text/css' }, body: css }),
    },
  };
};
