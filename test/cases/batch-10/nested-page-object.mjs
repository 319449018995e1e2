// Script draws a list from a Spring service: pages count from 0, the size is held to 15, and each record has its
// recipient as a nested object. The user expects every award.
export default (h) => {
  const r = h.random(10070);
  const look = {
    name: 'Grants Transparency Portal',
    nav: ['Home', 'Services', 'Registers', 'About us'],
    footer: ['Privacy', 'Accessibility', 'Contact'],
  };
  const all = h.times(109, () => ({
    key: `GA${r.serial()}`,
    recipient: r.firm(),
    programme: r.pick(['Rural broadband', 'Flood works', 'Apprenticeships']),
  }));
  const page = `<h1>Awards</h1><ul id="list"></ul><button id="back" aria-label="Previous page">‹</button>
  <span id="where"></span><button id="on" aria-label="Next page">›</button>
<script>
const at = (id) => document.getElementById(id);
async function show(n) {
  const answer = await (await fetch('/api/awards?page=' + n + '&size=15')).json();
  at('list').innerHTML = answer._embedded.awards.map((x) =>
    '<li><h3>' + x.recipient.name + '</h3><p>' + x.programme + '</p><code>' + x.reference + '</code></li>').join('');
  at('where').textContent = 'Page ' + (n + 1) + ' of ' + answer.page.totalPages;
  Object.assign(at('back'), { disabled: n === 0, onclick: () => show(n - 1) });
  Object.assign(at('on'), { disabled: n + 1 >= answer.page.totalPages, onclick: () => show(n + 1) });
}
show(0);
</script>`;
  const service = (q) => {
    const size = h.plain ? all.length : Math.min(15, Number(q.size) || 15);
    const number = Number(q.page) || 0;
    const awards = all
      .slice(number * size, (number + 1) * size)
      .map((x) => ({ reference: x.key, recipient: { name: x.recipient }, programme: x.programme }));
    const totals = { size, number, totalElements: all.length, totalPages: Math.ceil(all.length / size) };
    return h.json({ _embedded: { awards }, page: totals }, 'application/hal+json');
  };
  const routes = { '/': () => page, '/api/awards': service };
  return {
    look,
    records: all.map((x) => ({ key: x.key, values: { recipient: x.recipient, programme: x.programme } })),
    routes,
  };
};
