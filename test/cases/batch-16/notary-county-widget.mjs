// A search drawn by script. Its required county is picked from a styled list made of divs, with no select behind it,
// and the rows come from a JSON post. The user expects the commissions of every county.
export default (h) => {
  const r = h.random(1608);
  const counties = ['Alder', 'Bracken', 'Culver', 'Dray', 'Emmet Falls', 'Fenn'].map((name, i) => [310 + i * 7, name]);
  const all = h.times(126, () => ({
    commission: `N${r.serial()}`,
    employer: r.firm(),
    county: r.pick(counties)[1],
    expires: r.day('2026-01-01', '2029-12-01'),
  }));
  const options = counties.map(([id, name]) => `<div role="option" data-value="${id}">${name}</div>`).join('');
  const widget = `<span id="lbl">County *</span><div id="pick" role="combobox" aria-labelledby="lbl" tabindex="0"
aria-expanded="false" aria-controls="menu" class="ui-select">Select…</div>
<div id="menu" role="listbox" hidden>${options}</div>`;
  const page = `<h1>Notary search</h1>${h.plain ? h.select('County', 'county', counties) : widget}
<button id="go" type="button" class="ui-button">Search</button><div id="out"></div><script>
const at = (id) => document.getElementById(id);
let chosen;
if (at('pick')) {
  const open = (on) => { at('menu').hidden = !on; at('pick').setAttribute('aria-expanded', on); };
  at('pick').onclick = () => open(at('menu').hidden);
  at('menu').onclick = ({ target: t }) => { chosen = t.dataset.value;
    at('pick').innerText = t.innerText; open(false); };
}
at('go').onclick = async () => {
  const countyId = Number(at('county')?.value ?? chosen);
  if (!countyId) return void (at('out').innerHTML = '<p role="alert">County is required.</p>');
  const init = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify({ countyId }) };
  const { items } = await (await fetch('/api/notaries/search', init)).json();
  at('out').innerHTML = '<p>' + items.length + ' results</p><table><tr><th>Commission<th>Employer<th>County<th>Expires'
    + items.map((x) => '<tr><td>' + Object.values(x).join('<td>')).join('') + '</table>';
};
</script>`;
  return {
    look: { name: 'Ulmere Secretary of State', nav: ['Business', 'Elections', 'Apostilles'], footer: ['Privacy'] },
    records: all.map(({ commission, ...values }) => ({ key: commission, values })),
    routes: {
      '/': () => page,
      '/api/notaries/search': (_, { body }) => {
        const county = counties.find(([id]) => id === Number(/"countyId":\s*"?(\d+)/.exec(body)?.[1]));
        if (!county) return { ...h.json({ error: 'countyId is required' }), status: 400 };
        return h.json({ items: all.filter((x) => x.county === county[1]) });
      },
    },
  };
};
