// Layoff notices typed into a page editor. Each is a paragraph with the employer in bold and then a line for each
// "Label: value", with a rule between notices and nothing around one. The colon is now inside the bold and now outside,
// and some notices have no Union line. The user expects a row for each notice, with each value in its own column.
export default (h) => {
  const r = h.random(1217);
  const all = h.times(58, () => ({
    key: `N-${r.serial()}`,
    employer: r.firm(),
    county: `${r.place()} County`,
    union: r.next() < 0.4 ? `Allied Trades Local ${r.int(11, 48)}` : undefined,
    affected: String(r.int(52, 730)),
    effective: h.longDate(r.day('2025-01-06', '2025-12-19')),
    style: r.int(0, 3),
  }));
  const styles = [
    (label, value) => `<strong>${label}:</strong> ${value}`,
    (label, value) => `<strong>${label}</strong>:&nbsp;${value}`,
    (label, value) => `<b>${label}: </b><span style="font-size:15px">${value}</span>`,
    (label, value) => `<strong>${label}:&nbsp;</strong>${value}`,
  ];
  const labels = ['Notice', 'Location', 'Union', 'Workers affected', 'Effective date'];
  const cells = (n) => [n.key, n.county, n.union ?? '', n.affected, n.effective];
  const notice = (n) => `<p><strong>${n.employer}</strong><br>
${cells(n)
  .flatMap((value, i) => (value ? styles[n.style](labels[i], value) : []))
  .join('<br>\n')}</p>
${n.style === 2 ? '<p>&nbsp;</p>' : ''}`;
  const content = h.plain
    ? h.table(
        ['Employer', ...labels],
        all.map((n) => h.tr([n.employer, ...cells(n)])),
      )
    : all.map(notice).join('<hr>');
  return {
    look: {
      name: 'Bureau of Labor and Industry',
      nav: ['Unemployment', 'Workforce', 'Safety', 'Newsroom'],
      footer: ['Right to know', 'Accessibility', 'Translate'],
    },
    records: all.map(({ key, employer, county, union, affected, effective }) => ({
      key,
      values: { employer, county, affected, effective, ...(union && { union }) },
    })),
    routes: {
      '/': () => `<h1>2025 layoff notices</h1><div class="cmp-text rte"><p>Notices appear here as we receive them.</p>
<hr>${content}<hr><p><strong>Questions?</strong><br>Call the Rapid Response desk on 555-0142.</p></div>`,
    },
  };
};
