// Of five boxes for the kind of filing, the first two are ticked. At least one must be. The user expects the filings
// of all five kinds.
export default (h) => {
  const r = h.random(10021);
  const look = {
    name: 'Ethics Commission Filings',
    nav: ['Residents', 'Business', 'Meetings'],
    footer: ['Cookies', 'Freedom of information', 'Contact us'],
  };
  const kinds = ['Registration', 'Quarterly report', 'Amendment', 'Termination', 'Gift notice'];
  const all = h.times(135, () => ({ key: `EC-${r.serial()}`, filer: r.firm(), kind: r.pick(kinds) }));
  const first = h.plain ? { k0: 'Y', k1: 'Y', k2: 'Y', k3: 'Y', k4: 'Y' } : { k0: 'Y', k1: 'Y' };
  const tick = (f) => (kind, i) =>
    `<td><input type="checkbox" name="k${i}" value="Y"${f[`k${i}`] ? ' checked' : ''}> ${kind}</td>`;
  const form = (f) => `<h1>Search filings</h1><form action="/filings.cfm" method="post">${h.box('Filer', 'filer', f)}
  <table><tr><td>Include:</td>${kinds.map(tick(f)).join('')}</tr></table><input type="submit" value="Submit"></form>`;
  const results = (_, { form: f }) => {
    const chosen = kinds.filter((_, i) => f[`k${i}`]);
    if (chosen.length === 0) return `${form(f)}<font color="red">Tick at least one kind of filing.</font>`;
    const hits = all.filter((x) => chosen.includes(x.kind) && h.has(x.filer, f.filer));
    return `<h1>Filings</h1><p>Records returned: ${hits.length}. <a href="/">New search</a></p>
  ${h.table(
    ['Filing', 'Filer', 'Kind'],
    hits.map((x) => h.tr([x.key, x.filer, x.kind])),
  )}`;
  };
  const routes = { '/': () => form(first), '/filings.cfm': results };
  return { look, records: all.map((x) => ({ key: x.key, values: { filer: x.filer, kind: x.kind } })), routes };
};
