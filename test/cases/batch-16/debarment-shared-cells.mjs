// Firms debarred together share one tall cell for the project, in the middle of the table, and one for the ground, at
// its end. Country and end date are each firm's own. The user expects a row for each firm, with the shared values.
export default (h) => {
  const r = h.random(1618);
  const groups = h.times(44, () => {
    const project = `${r.place()} ${r.pick(['Irrigation', 'Highway', 'Grid'])} Project`;
    const ground = r.pick(['Collusive practice', 'Fraudulent practice', 'Obstruction']);
    return h.times(r.pick([1, 1, 2, 3, 4]), () => ({
      key: `DB-${r.serial()}`,
      firm: r.firm(),
      project,
      ground,
      country: r.pick(['Arvenia', 'Belmark', 'Costavia']),
      until: h.longDate(r.day('2026-01-01', '2033-12-31')),
    }));
  });
  const rows = groups.flatMap((group) =>
    group.map((x, i) => {
      const shared = (text) => (h.plain ? `<td>${text}</td>` : i ? '' : `<td rowspan="${group.length}">${text}</td>`);
      return `<tr><td>${x.key}</td><td><p>${x.firm}</p></td>${shared(x.project)}<td>${x.country}</td>
<td>${x.until}</td>${shared(x.ground)}</tr>`;
    }),
  );
  const head = ['Entry', 'Firm', 'Project', 'Country', 'Ineligible until', 'Ground'];
  return {
    look: { name: 'Coastal States Development Fund', nav: ['Projects', 'Procurement'], footer: ['Legal', 'Careers'] },
    records: groups.flat().map(({ key, ...values }) => ({ key, values })),
    routes: { '/': () => `<h1>Debarred firms</h1><div class="rte">${h.table(head, rows, ' border="1"')}</div>` },
  };
};
