// A long table, saved from a spreadsheet, says its column names again after every twenty lines, in ordinary cells, and
// has a blank line before each repeat. Only the employers should be rows.
export default (h) => {
  const r = h.random(1022);
  const all = h.times(113, () => ({
    key: `WN${r.serial()}`,
    employer: r.firm(),
    location: r.place(),
    workers: String(r.int(25, 640)),
    kind: r.pick(['Closure', 'Layoff']),
  }));
  const line = (cells, style) => `<tr height="20">${cells.map((c) => `<td class="${style}">${c}</td>`).join('')}</tr>`;
  const head = line(['Notice no.', 'Employer name', 'Location', 'Workers affected', 'Action'], 'xl65');
  const gap = line(
    h.times(5, () => '&nbsp;'),
    'xl66',
  );
  const rows = all.map(
    (e, i) => (i > 0 && i % 20 === 0 && !h.plain ? gap + head : '') + line(Object.values(e), 'xl66'),
  );
  return {
    look: { name: 'Department of Labor', nav: ['Job seekers', 'Employers', 'Data'], footer: ['Equal opportunity'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': () => `<style>.xl65{font-weight:700;background:#ddd}</style><h1>Layoff notices</h1>
        <table cellspacing="0">${head}${rows.join('\n')}</table>`,
    },
  };
};
