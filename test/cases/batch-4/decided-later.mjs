// A list of appeals has a decision column that is blank for all of them at first. Then six are decided, which fills
// that cell, adds a link to the letter, and moves them to the top. Those six have changed, and nothing is added or
// removed.
export default (h) => {
  const r = h.random(4016);
  let all = h.times(72, () => ({ key: `APP${r.serial()}`, appellant: r.firm(), site: `Land at ${r.place()}` }));
  const decided = all.filter((_, i) => i % 12 === 7);
  const records = () => all.map(({ key, ...values }) => ({ key, values }));
  const decision = (e) => (e.decision ? `${e.decision} ${h.link(e.key, 'Letter')}` : h.plain ? 'Pending' : '');
  return {
    look: { name: 'Planning Appeals Commission', nav: ['How to appeal', 'Hearings'], footer: ['Contact'] },
    records: records(),
    then: {
      changed: decided.map((e) => e.key),
      change() {
        for (const e of decided) e.decision = r.pick(['Allowed', 'Dismissed']);
        all = [...new Set([...decided, ...all])];
        return records();
      },
    },
    routes: {
      '/': (q) => {
        const p = h.paged(all, q, { path: '/' });
        const rows = p.items.map((e) => h.tr([e.key, e.appellant, e.site, decision(e)]));
        return `<h1>Appeals lodged this year</h1><p>${all.length} appeals</p>
          ${h.table(['Appeal', 'Appellant', 'Site', 'Decision'], rows)}${p.pager}`;
      },
    },
  };
};
