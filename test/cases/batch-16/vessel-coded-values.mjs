// A register drawn by script. Its JSON gives the port and the status as numbers, and the page turns them into words
// from a second request. The user expects the words that the page shows.
export default (h) => {
  const r = h.random(1624);
  const codes = {
    ports: { 11: 'Port Alwick', 12: 'Dunfleet Quay', 17: 'Osmere Haven', 23: 'Torness Sound' },
    states: { 1: 'Licensed', 2: 'Laid up', 5: 'Struck off' },
  };
  const all = h.times(115, () => ({
    mark: `FV-${r.serial()}`,
    name: `${r.place()} ${r.pick(['Lass', 'Star', 'Venture'])}`,
    port: r.pick([11, 12, 17, 23]),
    state: r.pick([1, 1, 2, 5]),
  }));
  const worded = (x) => ({ ...x, port: codes.ports[x.port], state: codes.states[x.state] });
  const page = `<h1>Fishing vessel register</h1><div id="app">Loading…</div><script type="module">
const get = async (path) => (await fetch(path)).json();
const { ports, states } = await get('/api/lookups');
async function show(n) {
  const { content, totalElements, last } = await get('/api/vessels?size=25&page=' + n);
  const row = (x) => '<tr><td>' + [x.mark, x.name, ports[x.port] ?? x.port, states[x.state] ?? x.state].join('<td>');
  document.getElementById('app').innerHTML = '<p>' + totalElements + ' vessels</p><table class="mat-table">' +
    '<tr><th>Mark<th>Vessel<th>Home port<th>Status' + content.map(row).join('') + '</table>' +
    '<button id="next" aria-label="Next page"' + (last ? ' disabled' : '') + '>›</button>';
  document.getElementById('next').onclick = () => show(n + 1);
}
show(0);
</script>`;
  return {
    look: { name: 'Elsgarth Fisheries Agency', nav: ['Quotas', 'Licences', 'Landings'], footer: ['Privacy', 'Help'] },
    records: all.map(worded).map(({ mark, ...values }) => ({ key: mark, values })),
    routes: {
      '/': () => page,
      '/api/lookups': () => h.json(codes),
      '/api/vessels': (q) => {
        const size = Math.min(50, Number(q.size) || 25);
        const from = (Number(q.page) || 0) * size;
        const content = all.slice(from, from + size).map((x) => (h.plain ? worded(x) : x));
        return h.json({ content, totalElements: all.length, last: from + size >= all.length });
      },
    },
  };
};
