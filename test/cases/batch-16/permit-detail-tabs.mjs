// A permit's own page opens on a Summary tab. Its contractor and its dates are on two other tabs, each a link to the
// same page with another parameter. The user asks for details, and expects the values of all three tabs.
export default (h) => {
  const r = h.random(1622);
  const all = h.times(43, () => ({
    key: `BP-${r.serial()}`,
    address: `${r.int(3, 400)} ${r.place()} Street`,
    cost: `$${r.int(5, 90)},500`,
    contractor: r.firm(),
    issued: h.longDate(r.day('2025-01-01', '2025-10-30')),
  }));
  const tabs = {
    Summary: (x) => [
      ['Address', x.address],
      ['Declared cost', x.cost],
    ],
    Contacts: (x) => [
      ['Contractor', x.contractor],
      ['Role', 'General'],
    ],
    Dates: (x) => [
      ['Issued', x.issued],
      ['Valid for', '24 months'],
    ],
  };
  const to = (x, tab, text) => `<a href="/permitDetails.do?tab=${tab}&amp;id=${x.key.slice(3)}">${text}</a>`;
  return {
    look: { name: 'City of Marwick Building', nav: ['Apply', 'Inspections', 'Codes'], footer: ['Privacy', 'Contact'] },
    args: ['--details'],
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': (q) => {
        const p = h.paged(all, q, { path: '/' });
        const rows = p.items.map((x) => h.tr([to(x, 'Summary', x.key), x.address, 'Issued']));
        return `<h1>Building permits</h1><p>43 permits</p>${h.table(['Permit', 'Address', 'Status'], rows)}${p.pager}`;
      },
      '/permitDetails.do': (q) => {
        const x = all.find(({ key }) => key === `BP-${q.id}`);
        if (!x || !Object.hasOwn(tabs, q.tab)) return { status: 404, main: '<h1>No such permit</h1>' };
        const bar = Object.keys(tabs).map((t) => `<li${t === q.tab ? ' class="active"' : ''}>${to(x, t, t)}</li>`);
        const pairs = h.plain ? Object.values(tabs).flatMap((tab) => tab(x)) : tabs[q.tab](x);
        return `<h1>Permit ${x.key}</h1>${h.plain ? '' : `<ul class="tabs">${bar.join('')}</ul>`}
<table>${pairs.map(([name, value]) => `<tr><th scope="row">${name}</th><td>${value}</td></tr>`).join('')}</table>`;
      },
    },
  };
};
