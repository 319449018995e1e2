// The last page holds one record, and cards lose their list wrapper when there is only one. That last record should be
// a row too.
export default (h) => {
  const r = h.random(8010);
  const all = h.times(h.plain ? 66 : 61, () => ({
    key: `EN-${r.serial()}`,
    firm: r.firm(),
    action: r.pick(['Warning letter', 'Stop notice', 'Civil penalty']),
  }));
  const card = (e) => `<h3>${e.firm}</h3><p class="ref">${e.key}</p><p class="action">${e.action}</p>`;
  const page = (q) => {
    const at = q.pg >= 1 && q.pg <= 6 ? Math.floor(q.pg) : 1;
    const items = all.slice(at * 12 - 12, at * 12);
    const list =
      items.length === 1
        ? `<div class="result only">${card(items[0])}</div>`
        : `<ul class="results">${items.map((e) => `<li class="result">${card(e)}</li>`).join('')}</ul>`;
    return `<h1>Enforcement actions</h1>${list}<p>Page ${at} of 6 ${at < 6 ? `<a href="/?pg=${at + 1}">Next</a>` : ''}</p>`;
  };
  return {
    look: { name: 'Environment Inspectorate', nav: ['Permits', 'Incidents'], footer: ['Privacy'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: { '/': page },
  };
};
