// The form element is empty. Its required menu and its button stand elsewhere on the page, tied to it by their form
// attribute. Every inspection should be a row.
export default (h) => {
  const r = h.random(6007);
  const kinds = ['Bakery', 'Butcher', 'Canteen', 'Takeaway'];
  const all = h.times(104, () => ({
    key: `FI-${r.serial()}`,
    name: `${r.place()} ${r.pick(['Pantry', 'Kitchen', 'Corner'])}`,
    kind: r.pick(kinds),
    result: r.pick(['Pass', 'Improvement required']),
  }));
  const controls = `<div class="toolbar"><label>Type of business <select name="kind" form="finder" required>
    <option value="">Choose</option>${kinds.map((kind) => `<option>${kind}</option>`).join('')}</select></label>
    <button form="finder">Show inspections</button></div>`;
  const form = `<h1>Food inspections</h1><form id="finder" action="/inspections">${h.plain ? `${controls}</form>` : `</form>${controls}`}`;
  return {
    look: { name: 'Ulness Food Safety', nav: ['Advice', 'Report a problem'], footer: ['Privacy'] },
    records: all.map(({ key, name, result }) => ({ key, values: { name, result } })),
    routes: {
      '/': () => form,
      '/inspections': (q) => {
        if (!kinds.includes(q.kind)) return `${form}<p>Choose a type of business.</p>`;
        const p = h.paged(
          all.filter((e) => e.kind === q.kind),
          q,
          { path: '/inspections', size: 12 },
        );
        return (
          form +
          p.items
            .map(
              (e) =>
                `<div class="tile"><h3>${e.name}</h3><dl><dt>Inspection</dt><dd>${e.key}</dd><dt>Result</dt><dd>${e.result}</dd></dl></div>`,
            )
            .join('') +
          p.pager
        );
      },
    },
  };
};
