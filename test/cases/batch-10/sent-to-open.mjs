// The start address redirects to the notices that are open. The stage is chosen by links in a side bar, each with its
// count, and no link gives all. The user expects the notices of every stage.
export default (h) => {
  const r = h.random(10035);
  const look = {
    name: 'Find a Contract',
    nav: ['News', 'Apply', 'Public records', 'Help'],
    footer: ['Terms of use', 'Site map', 'Feedback'],
  };
  const stages = ['Open', 'Closed', 'Awarded', 'Cancelled'];
  const all = h.times(148, () => ({
    key: `FC-${r.serial()}`,
    title: `${r.pick(['Road salt', 'School meals', 'Lift repairs'])} for ${r.place()}`,
    buyer: `${r.place()} Council`,
    stage: h.plain ? 'Open' : r.pick([...stages, 'Awarded']),
  }));
  const within = (stage) => all.filter((x) => x.stage === stage);
  const item = (x) => `<div class="search-result"><h2>${h.link(x.key, x.title)}</h2><div class="sub">${x.buyer}</div>
  <div><strong>Reference</strong> ${x.key}</div></div>`;
  const results = ({ stage = 'Open', page }) => {
    const facet = (name) => `<li>${name === stage ? `<b>${name}</b>` : `<a href="/notices?stage=${name}">${name}</a>`}
  (${within(name).length})</li>`;
    const p = h.paged(within(stage), { stage, page }, { path: '/notices', size: 10 });
    return `<h1>Notices</h1><div class="facets"><h3>Stage</h3><ul>${stages.map(facet).join('')}</ul></div>
  <div class="results"><p>We found ${within(stage).length} notices</p>${p.items.map(item).join('')}${p.pager}</div>`;
  };
  const routes = { '/': () => ({ status: 302, headers: { location: '/notices?stage=Open' } }), '/notices': results };
  return { look, records: all.map((x) => ({ key: x.key, values: { title: x.title, buyer: x.buyer } })), routes };
};
