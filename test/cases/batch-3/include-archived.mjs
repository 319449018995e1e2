// A catalogue of consultations lists the current ones, with their count. Under "More options", folded shut, is a clear
// box, "Include archived", that adds the older two thirds. The user expects them all.
export default (h) => {
  const r = h.random(3003);
  const all = h.times(126, (i) => ({
    key: `CON-${r.serial()}`,
    title: `${r.pick(['Parking in', 'Flood plan for', 'School places in'])} ${r.place()}`,
    closes: h.longDate(i < 41 ? r.day('2025-01-01', '2025-12-20') : r.day('2018-01-01', '2024-12-20')),
  }));
  const page = (q) => {
    const hits = (q.arch || h.plain ? all : all.slice(0, 41)).filter((e) => h.has(e.title, q.text));
    const p = h.paged(hits, q, { path: '/' });
    const more = `<details><summary>More options</summary><label>
      <input type="checkbox" name="arch" value="1"${q.arch ? ' checked' : ''}> Include archived</label></details>`;
    const items = p.items.map(
      (e) => `<li><h2>${h.link(e.key, e.title)}</h2>
      <dl><dt>Reference</dt><dd>${e.key}</dd><dt>Closing date</dt><dd>${e.closes}</dd></dl></li>`,
    );
    return `<h1>Consultations</h1><form>${h.box('Keywords', 'text', q)}${h.plain ? '' : more}
      <button>Update results</button></form><p>${hits.length} consultations</p><ul>${items.join('')}</ul>${p.pager}`;
  };
  return {
    look: { name: 'Have Your Say', nav: ['About', 'We asked, you said'], footer: ['Cookies'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: { '/': page },
  };
};
