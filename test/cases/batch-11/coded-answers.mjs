// A register of childcare services drawn by script. The JSON behind the table has only numbers for the type and the
// rating; the page turns them into words from a second file. The user expects the words that the table shows.
export default (h) => {
  const r = h.random(1223);
  const lookups = {
    types: { 11: 'Long day care', 12: 'Preschool', 14: 'After-school care', 17: 'Home-based care' },
    ratings: { 1: 'Exceeds the standard', 2: 'Meets the standard', 3: 'Needs improvement', 9: 'Not yet assessed' },
  };
  const all = h.times(109, () => ({
    approval: `SE-${r.serial()}`,
    name: `${r.place()} ${r.pick(['Little Oaks', 'Early Learning', 'Kids Club', 'Playhouse'])}`,
    typeId: r.pick([11, 12, 14, 17]),
    ratingId: r.pick([1, 2, 2, 3, 9]),
    places: r.int(20, 120),
  }));
  const words = (s) => ({ type: lookups.types[s.typeId], rating: lookups.ratings[s.ratingId] });
  const page = `<h1>Childcare register</h1><div id="app" data-v-app><p>Loading…</p></div><script type="module">
const get = async (path) => (await fetch('/api/' + path)).json();
const { types, ratings } = await get('lookups');
const app = document.getElementById('app');
async function show(page) {
  const { content, totalElements, last } = await get('services?size=25&page=' + page);
  const row = (s) => [s.approval, s.name, s.type ?? types[s.typeId], s.rating ?? ratings[s.ratingId], s.places];
  app.innerHTML = '<p>' + totalElements + ' services</p><table class="v-table"><thead><tr><th>Approval<th>Service' +
    '<th>Type<th>Rating<th>Places<tbody>' + content.map((s) => '<tr><td>' + row(s).join('<td>')).join('') +
    '</table><button class="v-btn">Previous</button> <button class="v-btn">Next</button>';
  const [back, on] = app.querySelectorAll('button');
  Object.assign(back, { disabled: page === 0, onclick: () => show(page - 1) });
  Object.assign(on, { disabled: last, onclick: () => show(page + 1) });
}
show(0);</script>`;
  return {
    look: {
      name: 'Early Years Authority',
      nav: ['Families', 'Providers', 'Registers', 'Resources'],
      footer: ['Disclaimer', 'Privacy', 'Contact'],
    },
    records: all.map((s) => ({ key: s.approval, values: { name: s.name, ...words(s) } })),
    routes: {
      '/': () => page,
      '/api/lookups': () => h.json(lookups),
      '/api/services': (q) => {
        const size = Math.min(100, Number(q.size) || 25);
        const from = (Number(q.page) || 0) * size;
        const content = all.slice(from, from + size).map((s) => (h.plain ? { ...s, ...words(s) } : s));
        return h.json({ content, totalElements: all.length, last: from + size >= all.length });
      },
    },
  };
};
