// The list opens with a filter already applied, shown as a chip "Open ×" above it. The form keeps the filter in a
// hidden field, and only the chip's link takes it off. The user expects closed consultations too.
export default (h) => {
  const r = h.random(7004);
  const all = h.times(109, (i) => ({
    key: `CON-${r.serial()}`,
    title: `${r.pick(['Parking', 'Flood defences', 'Libraries'])} in ${r.place()}`,
    stage: i % 4 === 0 ? 'Open' : 'Closed',
  }));
  const page = (q) => {
    const narrowed = !h.plain && q.stage !== 'any';
    const hits = all.filter((e) => h.has(e.title, q.words) && (!narrowed || e.stage === 'Open'));
    const p = h.paged(hits, q, { path: '/' });
    const chip = `<p class="chips">Filters: <a href="/?${h.esc(new URLSearchParams({ words: q.words ?? '', stage: 'any' }))}" aria-label="Remove filter Open">Open ×</a></p>`;
    const items = p.items.map(
      (e) => `<li><h3>${h.link(e.key, e.title)}</h3><span>${e.key}</span> <strong class="tag">${e.stage}</strong></li>`,
    );
    return `<h1>Consultations</h1><form action="/">${h.box('Keywords', 'words', q)}
      <input type="hidden" name="stage" value="${narrowed ? 'open' : 'any'}"><button>Search</button></form>
      ${narrowed ? chip : ''}<h2>${hits.length} results</h2><ul class="documents">${items.join('')}</ul>${p.pager}`;
  };
  return {
    look: { name: 'Have Your Say', nav: ['About', 'We asked, you said'], footer: ['Accessibility'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: { '/': page },
  };
};
