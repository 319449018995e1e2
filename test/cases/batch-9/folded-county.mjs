// Under a closed "More options" panel the county is preset to the capital's. The last option of that list is
// "Statewide". The user expects the providers of the whole state.
export default (h) => {
  const r = h.random(9035);
  const look = {
    name: 'State Child Care Finder',
    nav: ['News', 'Apply', 'Public records', 'Help'],
    footer: ['Terms of use', 'Site map', 'Feedback'],
  };
  const counties = ['Alder', 'Benton Creek', 'Corwin', 'Dunmore', 'Elston'];
  const all = h.times(117, () => ({
    key: `DC-${r.serial()}`,
    name: `${r.place()} ${r.pick(['Preschool', 'Day Nursery'])}`,
    county: r.pick(counties),
    places: `${r.int(6, 80)} children`,
  }));
  const preset = h.plain ? '99' : '2';
  const options = [...counties.map((name, i) => [i, name]), [99, 'Statewide']];
  const form = (q) => `<h1>Find a licensed provider</h1><form action="/providers">${h.box('Provider', 'n', q)}
  <details><summary>More options</summary>${h.select('County', 'cty', options, q.cty ?? preset)}</details>
  <button>Go</button></form>`;
  const card = (x) => `<div class="provider"><h4>${x.name}</h4><div><b>License:</b> ${x.key}</div>
  <div><b>County:</b> ${x.county}</div><div><b>Capacity:</b> ${x.places}</div></div>`;
  const results = (q) => {
    const county = q.cty ?? preset;
    const hits = all.filter((x) => (county === '99' || x.county === counties[county]) && h.has(x.name, q.n));
    const p = h.paged(hits, q, { path: '/providers', size: 15 });
    return `${form(q)}<p>Your search matched ${hits.length} providers.</p>${p.items.map(card).join('')}${p.pager}`;
  };
  const routes = { '/': form, '/providers': results };
  return {
    look,
    records: all.map((x) => ({ key: x.key, values: { name: x.name, county: x.county, places: x.places } })),
    routes,
  };
};
