// The header has links that sort, and a second line of boxes that filter; it is repeated as a footer. Every line ends
// with a menu of actions. The user expects the carriers, and none of these as a row.
export default (h) => {
  const r = h.random(10154);
  const look = {
    name: 'Waste Carriers Register',
    nav: ['Home', 'Services', 'Registers', 'About us'],
    footer: ['Privacy', 'Accessibility', 'Contact'],
  };
  const tiers = ['Upper', 'Lower'];
  const all = h.times(94, () => ({
    key: `CBD${r.serial()}`,
    carrier: r.firm(),
    tier: r.pick(tiers),
    expires: r.day('2026-01-01', '2028-12-31'),
  }));
  const columns = { key: 'Registration', carrier: 'Carrier', tier: 'Tier', expires: 'Expires' };
  const names = Object.entries(columns).map(([name, text]) => `<th><a href="/?sort=${name}">${text} ⇅</a></th>`);
  const menu = (x) => `<details><summary>Actions</summary>${h.link(x.key, 'View')} ${h.link(x.key, 'Print')}</details>`;
  const page = (q) => {
    const by = Object.hasOwn(columns, q.sort) ? q.sort : 'key';
    const hits = all
      .filter((x) => h.has(x.carrier, q.name) && (!q.tier || x.tier === q.tier))
      .sort((a, b) => a[by].localeCompare(b[by]));
    const p = h.paged(hits, q, { path: '/' });
    const filters = h.tr([
      '',
      h.box('', 'name', q),
      h.select('', 'tier', ['', ...tiers], q.tier),
      '',
      '<button>Filter</button>',
    ]);
    const head = `<tr>${names.join('')}<th></th></tr>`;
    const rows = p.items.map((x) => h.tr([x.key, x.carrier, x.tier, x.expires, h.plain ? '' : menu(x)]));
    return `<h1>Waste carriers</h1><div class="summary">Showing ${rows.length} of ${hits.length} items.</div>
  <form action="/"><table><thead>${head}${h.plain ? '' : filters}</thead><tbody>${rows.join('')}</tbody>
  ${h.plain ? '' : `<tfoot>${head}</tfoot>`}</table></form>${p.pager}`;
  };
  const routes = { '/': page };
  return {
    look,
    records: all.map((x) => ({ key: x.key, values: { carrier: x.carrier, tier: x.tier, expires: x.expires } })),
    routes,
  };
};
