// A list drawn by script from JSON in which the class and the standing are numbers. The page turns them into words
// with a second small file. The user expects the words that the page shows.
export default (h) => {
  const r = h.random(1123);
  const words = {
    classes: { 1: 'Family home', 2: 'Day centre', 3: 'After school' },
    standings: { 10: 'Licensed', 20: 'Provisional', 30: 'Surrendered' },
  };
  const all = h.times(126, () => ({
    number: `CC-${r.serial()}`,
    name: `${r.place()} ${r.pick(['Nursery', 'Little Owls', 'Play House'])}`,
    classId: r.int(1, 3),
    standingId: r.int(1, 3) * 10,
    town: r.place(),
  }));
  const said = (c) => ({ className: words.classes[c.classId], standing: words.standings[c.standingId] });
  const page = `<h1>Child care providers</h1><div id="app">Loading…</div><script>
const get = async (url) => (await fetch(url)).json();
const lookups = get('/api/lookups');
async function show(page) {
  const [words, data] = await Promise.all([lookups, get('/api/providers?size=20&page=' + page)]);
  const rows = data.content.map((c) => '<tr><td>' +
    [c.number, c.name, c.town, words.classes[c.classId], words.standings[c.standingId]].join('<td>'));
  const button = (text, to, off) => '<button onclick="show(' + to + ')"' + (off ? ' disabled>' : '>') + text +
    '</button>';
  document.getElementById('app').innerHTML = '<p>' + data.totalElements + ' providers</p><table class="table">' +
    '<thead><tr><th>Number<th>Provider<th>Town<th>Class<th>Standing<tbody>' + rows.join('') + '</table>' +
    button('Previous', page - 1, data.first) + button('Next', page + 1, data.last);
}
show(0);
</script>`;
  return {
    look: { name: 'Early Years Registry', nav: ['Parents', 'Providers', 'Standards'], footer: ['Privacy', 'Help'] },
    records: all.map((c) => ({ key: c.number, values: { name: c.name, town: c.town, ...said(c) } })),
    routes: {
      '/': () => page,
      '/api/lookups': () => h.json(words),
      '/api/providers': (q) => {
        const [number, size] = [Number(q.page) || 0, Math.min(100, Number(q.size) || 20)];
        const content = all.slice(number * size, (number + 1) * size).map((c) => (h.plain ? { ...c, ...said(c) } : c));
        const last = (number + 1) * size >= all.length;
        return h.json({ content, number, size, totalElements: all.length, first: number === 0, last });
      },
    },
  };
};
