// Each application's own page has a table of four columns: label, value, label, value. A value may be blank, and the
// last line spans the table. With details asked for, each value should be in its own column, and no label a value.
export default (h) => {
  const r = h.random(2017);
  const person = () => `${r.pick(['Mr', 'Ms', 'Dr'])} ${r.place()}`;
  const all = h.times(42, () => ({
    key: `DA${r.serial()}`,
    site: `${r.int(1, 90)} ${r.place()} Lane`,
    applicant: person(),
    agent: r.next() < 0.6 ? r.firm() : undefined,
    officer: person(),
    ward: r.place(),
    proposal: `${r.pick(['Erection', 'Demolition'])} of ${r.pick(['a garage', 'two dwellings', 'a barn'])}`,
  }));
  const pair = (label, value, span = '') => `<td class="lbl"><b>${label}</b></td><td${span}>${value ?? '&nbsp;'}</td>`;
  const between = h.plain ? '</tr><tr>' : '';
  const detail = (e) => `<h1>Application details</h1><table width="100%">
    <tr>${pair('Reference', e.key)}${between}${pair('Electoral ward', e.ward)}</tr>
    <tr>${pair('Applicant name', e.applicant)}${between}${pair('Agent name', e.agent)}</tr>
    <tr>${pair('Site', e.site)}${between}${pair('Case officer', e.officer)}</tr>
    <tr>${pair('Proposal', e.proposal, h.plain ? '' : ' colspan="3"')}</tr></table>`;
  return {
    look: { name: 'Gilcombe Planning Online', nav: ['Local plan', 'Committees'], footer: ['Copyright'] },
    args: ['--details'],
    never: ['Electoral ward', 'Agent name', 'Case officer'],
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': () =>
        `<h1>Current applications</h1>${h.table(
          ['Reference', 'Site'],
          all.map((e, i) => h.tr([`<a href="detail.asp?id=${i + 700}">${e.key}</a>`, e.site])),
        )}`,
      '/detail.asp': (q) => (all[q.id - 700] ? detail(all[q.id - 700]) : { status: 404, main: 'Not found' }),
    },
  };
};
