// A search drawn by script has a switch, "Active entities only", that is on at first and is sent in a JSON body. The
// user expects the dissolved companies as well.
export default (h) => {
  const r = h.random(10049);
  const look = {
    name: 'Secretary of State Business Search',
    nav: ['Home', 'Services', 'Registers', 'About us'],
    footer: ['Privacy', 'Accessibility', 'Contact'],
  };
  const all = h.times(129, () => ({
    key: `E${r.serial()}`,
    name: r.firm(),
    status: r.pick(['Active', 'Active', 'Dissolved', 'Forfeited']),
  }));
  const page = `<h1>Business search</h1><div class="bar"><input id="name" aria-label="Entity name">
  <label class="switch"><input type="checkbox" role="switch" id="active"${h.plain ? '' : ' checked'}>
  Active entities only</label><button id="go">Search</button></div><div id="out"></div>
  <button id="next" hidden>Next page</button>
<script>
const at = (id) => document.getElementById(id);
let asked;
async function show() {
  const sent = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(asked) };
  const { count, entities } = await (await fetch('/api/search', sent)).json();
  at('out').innerHTML = '<p>Results: ' + count + '</p><table><tr><th>Entity<th>File number<th>Status' +
    entities.map((x) => '<tr><td>' + x.name + '<td>' + x.key + '<td>' + x.status).join('') + '</table>';
  at('next').hidden = asked.page * 25 >= count;
}
at('go').onclick = () => { asked = { name: at('name').value, activeOnly: at('active').checked, page: 1 }; show(); };
at('next').onclick = () => { asked.page++; show(); };
</script>`;
  const search = (_, { body }) => {
    try {
      const { name, activeOnly, page: number = 1 } = JSON.parse(body);
      const hits = all.filter((x) => h.has(x.name, name) && (!activeOnly || x.status === 'Active'));
      return h.json({ count: hits.length, entities: hits.slice((number - 1) * 25, number * 25) });
    } catch {
      return { status: 400, body: 'Bad request' };
    }
  };
  const routes = { '/': () => page, '/api/search': search };
  return { look, records: all.map((x) => ({ key: x.key, values: { name: x.name, status: x.status } })), routes };
};
