// An incident log is searched by posting two date pickers, both needed and at most 90 days apart. The page says which
// period the log covers, and one summer has no entries. The user expects the whole log.
export default (h) => {
  const r = h.random(1421);
  const callouts = h
    .times(150, (i) => ({
      key: `LB${r.serial()}`,
      date: i < 60 ? r.day('2023-03-01', '2024-04-30') : r.day('2024-10-01', '2025-11-30'),
      cause: r.pick(['Engine failure', 'Cut off by tide', 'Vessel aground']),
      where: `${r.place()} Point`,
    }))
    .sort(h.newestFirst);
  const picker = (label, name, f) =>
    `<label>${label} <input type="date" name="${name}" value="${h.esc(f[name])}"></label>`;
  const search = (f) => `<h1>Lifeboat call-outs</h1><p>This log covers March 2023 to November 2025.</p>
<form method="post" action="/callouts">${picker('Launched between', 'log[start]', f)} ${picker('and', 'log[end]', f)}
<button>View call-outs</button></form>`;
  const results = (_, { form }) => {
    const [start, end] = [form['log[start]'], form['log[end]']];
    const span = (Date.parse(end) - Date.parse(start)) / 86_400_000;
    const problem = (text) => `<div class="flash flash-warning">${text}</div>${search(form)}`;
    if (!h.plain && !(span >= 0)) return problem('Pick a first day and a last day, in that order.');
    if (!h.plain && span > 90) return problem('You can view up to 90 days at a time.');
    const found = callouts.filter(({ date }) => date >= (start || '0') && date <= (end || '9'));
    const items = found.map(
      (c) => `<article><h3>${c.cause}</h3><p class="ref">${c.key}</p>
<p class="where">${c.where}</p><time>${h.longDate(c.date)}</time></article>`,
    );
    return `${search(form)}<h2>${found.length || 'No'} call-outs in this period</h2><div>${items.join('')}</div>`;
  };
  return {
    look: { name: 'Skerry Coast Rescue', nav: ['Stations', 'Sea safety', 'Donate'], footer: ['Governance', 'Press'] },
    records: callouts.map((c) => ({ key: c.key, values: { cause: c.cause, where: c.where, day: h.longDate(c.date) } })),
    routes: { '/': () => search({}), '/callouts': results },
  };
};
