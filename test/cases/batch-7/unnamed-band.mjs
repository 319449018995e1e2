// Candidates stand in one table, under a line across it for each ward. A ward that runs over a page is not named again
// on the next. Each candidate should have the right ward.
export default (h) => {
  const r = h.random(7019);
  const all = ['Abbey', 'Bridge', 'Castle', 'Docks', 'Elm Park', 'Foundry'].flatMap((ward) =>
    h.times(r.int(9, 16), () => ({
      key: `N${r.serial()}`,
      name: `${r.pick(['Asha', 'Tom', 'Wei'])} ${r.place()}`,
      party: r.pick(['Green', 'Reform', 'Independent']),
      ward: `${ward} Ward`,
    })),
  );
  const lines = (e) => {
    if (h.plain) return h.tr(Object.values(e));
    const opens = all[all.indexOf(e) - 1]?.ward !== e.ward;
    return (opens ? `<tr class="band"><th colspan="3">${e.ward}</th></tr>` : '') + h.tr([e.key, e.name, e.party]);
  };
  const page = (q) => {
    const p = h.paged(all, q, { path: '/', size: 30 });
    return `<h1>Persons nominated</h1>${h.table(['Paper', 'Candidate', 'Party', ...(h.plain ? ['Ward'] : [])], p.items.map(lines))}${p.pager}`;
  };
  return {
    look: { name: 'Farbury Elections', nav: ['Register to vote', 'Results'], footer: ['Contact'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: { '/': page },
  };
};
