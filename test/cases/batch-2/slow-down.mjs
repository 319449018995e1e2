// After every fourth page of results the site answers 429 for two seconds, with a polite page and no Retry-After.
// Waiting is enough. Every aircraft should be a row.
export default (h) => {
  const r = h.random(2014);
  const all = h.times(142, () => ({
    key: `ZX-${r.serial()}`,
    owner: r.firm(),
    type: r.pick(['Glider', 'Helicopter', 'Balloon', 'Aeroplane']),
    base: r.place(),
  }));
  let [served, closedUntil] = [0, 0];
  const form = (q) => `<h1>Aircraft register</h1>${h.form('/find', [h.box('Owner', 'owner', q)], 'Find')}`;
  const item = (e) => `<div class="result"><div class="mark">${h.link(e.key)}</div><div class="type">${e.type}</div>
    <div class="owner">${e.owner}</div><div class="base">${e.base}</div></div>`;
  return {
    look: { name: 'Civil Aviation Office', nav: ['Pilots', 'Airspace', 'Drones'], footer: ['Copyright'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': form,
      '/find': (q) => {
        if (Date.now() < closedUntil) return { status: 429, main: '<h1>Slow down</h1><p>Try again in a moment.</p>' };
        if (!h.plain && ++served % 4 === 0) closedUntil = Date.now() + 2000;
        const hits = all.filter((e) => h.has(e.owner, q.owner));
        const p = h.paged(hits, q, { path: '/find', size: 15 });
        return `${form(q)}<h2>${hits.length} aircraft</h2><div id="list">${p.items.map(item).join('')}</div>${p.pager}`;
      },
    },
  };
};
