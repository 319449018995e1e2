// A Romanian court must be chosen from a list in groups, whose headings are disabled options. The first court is
// preselected, and one has no cases. The user expects the cases of every court.
export default (h) => {
  const r = h.random(10056);
  const look = {
    name: 'Portalul instanțelor',
    lang: 'ro',
    nav: ['Acasă', 'Instanțe', 'Informații'],
    footer: ['Termeni', 'Contact'],
  };
  const groups = {
    'Curți de apel': ['CA Albeni', 'CA Brădet'],
    Tribunale: ['Tribunalul Cerna', 'Tribunalul Dorna'],
    Judecătorii: ['Judecătoria Frasin', 'Judecătoria Gura'],
  };
  const courts = Object.values(groups).flat();
  const all = h.times(138, () => ({
    key: `${r.serial()}/2025`,
    party: `SC ${r.place()} SRL`,
    matter: r.pick(['pretenții', 'faliment', 'contestație la executare']),
    court: h.plain ? 0 : r.pick([0, 1, 3, 4, 5]),
  }));
  const form = (q) => {
    const option = (name) =>
      `<option value="${courts.indexOf(name)}"${courts[q.inst] === name ? ' selected' : ''}>&nbsp; ${name}</option>`;
    const options = Object.entries(groups).map(
      ([title, names]) => `<option value="" disabled>— ${title} —</option>${names.map(option).join('')}`,
    );
    return `<h1>Căutare dosare</h1><form action="/dosare">Instanța: <select name="inst">${options.join('')}</select>
  ${h.box('Parte', 'parte', q)} <input type="submit" value="Caută"></form>`;
  };
  const results = (q) => {
    const hits = all.filter((x) => x.court === Number(q.inst ?? 0) && h.has(x.party, q.parte));
    if (hits.length === 0) return `${form(q)}<p>Nu există dosare pentru criteriile alese.</p>`;
    const p = h.paged(hits, q, { path: '/dosare', previous: 'Înapoi', next: 'Înainte' });
    const rows = p.items.map((x) => h.tr([h.link(x.key), x.party, x.matter]));
    return `${form(q)}<p>${hits.length} dosare găsite</p>${h.table(['Număr', 'Parte', 'Obiect'], rows)}${p.pager}`;
  };
  const routes = { '/': form, '/dosare': results };
  return { look, records: all.map((x) => ({ key: x.key, values: { party: x.party, matter: x.matter } })), routes };
};
