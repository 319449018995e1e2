// A search needs one age group, from a list box. Most providers serve several groups, and each answer shows a
// provider's places for the chosen group only. The user expects each provider, with its places for every group.
export default (h) => {
  const r = h.random(1706);
  const groups = ['Infant', 'Toddler', 'Preschool', 'School age'];
  const all = h.times(92, () => {
    const from = r.int(0, 3);
    return {
      key: `CC${r.serial()}`,
      name: `${r.place()} ${r.pick(['Day Nursery', 'Learning Center', 'Playhouse'])}`,
      places: Object.fromEntries(
        groups.slice(from, from + (h.plain ? 1 : r.int(1, 3))).map((group) => [group, `${r.int(4, 48)} places`]),
      ),
    };
  });
  const form = (q) =>
    `<h1>Find licensed child care</h1>${h.form('/providers', [
      h.box('Provider name', 'name', q),
      h.select('Age group', 'age', groups, q.age).replace('<select', '<select size="4" required'),
    ])}`;
  return {
    look: { name: 'Cordale Family Services', nav: ['Families', 'Providers', 'Subsidy'], footer: ['Privacy', 'Help'] },
    split: true,
    records: all.map(({ key, name, places }) => ({ key, values: { name, places: Object.values(places) } })),
    routes: {
      '/': form,
      '/providers': (q) => {
        if (!groups.includes(q.age)) return `${form(q)}<p class="field-validation-error">Select an age group.</p>`;
        const hits = all.filter((x) => x.places[q.age] && h.has(x.name, q.name));
        const p = h.paged(hits, q, { path: '/providers' });
        const rows = p.items.map((x) =>
          h.tr([`<a href="/provider?id=${x.key}">${x.key}</a>`, x.name, q.age, x.places[q.age]]),
        );
        return `${form(q)}<p>${hits.length} providers</p>
${h.table(['License', 'Provider', 'Age group', 'Capacity'], rows)}${p.pager}`;
      },
      '/provider': (q) => {
        const x = all.find(({ key }) => key === q.id);
        return x ? `<h1>${x.name}</h1><p>License ${x.key}</p>` : { status: 404 };
      },
    },
  };
};
