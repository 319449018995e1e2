// One page of enforcement orders has a table for each year, pasted in by different people. The columns change places
// from year to year, their names differ in case and punctuation, and the older tables have no Penalty. The user expects
// one table in which each kind of value is in one column.
export default (h) => {
  const r = h.random(1219);
  const layouts = {
    2025: { key: 'Order No.', firm: 'Respondent', city: 'City', date: 'Date Issued', penalty: 'Penalty' },
    2024: { key: 'Order No.', date: 'Date Issued', firm: 'Respondent', penalty: 'Penalty', city: 'City' },
    2023: { key: 'Order No', city: 'City', firm: 'Respondent', date: 'Date issued', penalty: 'Penalty' },
    2022: { date: 'DATE ISSUED', key: 'ORDER NO.', firm: 'RESPONDENT', city: 'CITY' },
    2021: { firm: 'Respondent:', city: 'City:', key: 'Order No.:', date: 'Date&nbsp;Issued:' },
  };
  const years = Object.keys(layouts).reverse();
  const orders = years.map((year) =>
    h.times(r.int(13, 24), () => ({
      key: `CO-${r.serial()}`,
      firm: r.firm(),
      city: `Port ${r.place()}`,
      date: h.longDate(r.day(`${year}-01-05`, `${year}-11-28`)),
      ...(layouts[year].penalty && { penalty: `$${r.int(2, 95)},500` }),
    })),
  );
  const section = (year, y) => {
    const layout = layouts[h.plain ? 2025 : year];
    const rows = orders[y].map((order) => h.tr(Object.keys(layout).map((name) => `<p>${order[name] ?? ''}</p>`)));
    return `<h2 id="y${year}">${year} orders</h2>${h.table(Object.values(layout), rows, ' border="1" width="100%"')}
<p><a href="#top">Back to top</a></p>`;
  };
  return {
    look: {
      name: 'Division of Consumer Lending',
      nav: ['Consumers', 'Licensees', 'Enforcement', 'Laws and rules'],
      footer: ['File a complaint', 'Public records', 'Contact'],
    },
    records: orders.flat().map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': () => `<h1 id="top">Enforcement orders</h1><div class="field--name-body">
<p>Jump to: ${years.map((year) => `<a href="#y${year}">${year}</a>`).join(' | ')}</p>${years.map(section).join('')}
</div>`,
    },
  };
};
