// Two featured members head each page of a directory, a different pair on each, in the same cards with a small label.
// They also come in their alphabetical place, and the total counts them once. Each member should be one row.
export default (h) => {
  const r = h.random(9110);
  const all = h
    .times(117, () => ({
      key: `GM-${r.serial()}`,
      name: r.firm(),
      town: r.place(),
      phone: `01632 960${r.int(100, 999)}`,
    }))
    .sort((a, b) => a.name.localeCompare(b.name));
  const featured = [9, 31, 58, 77, 104].map((i) => all[i]);
  const card = (e, star) =>
    `<li class="member${star ? ' member--featured' : ''}">${star ? '<span class="flag">Featured</span>' : ''}
      <h3>${h.link(e.key, e.name)}</h3><span class="town">${e.town}</span> <span class="tel">${e.phone}</span>
      <span class="no">Member no. ${e.key}</span></li>`;
  const top = (q) => `<h1>Find a member</h1>${h.form('/directory', [h.box('Company name', 'name', q)])}`;
  return {
    look: {
      name: 'Guild of Northern Makers',
      nav: ['Join', 'Directory', 'Training', 'News'],
      footer: ['Advertise', 'Terms', 'Contact'],
    },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': top,
      '/directory': (q) => {
        const hits = all.filter((e) => h.has(e.name, q.name));
        if (!hits.length) return `${top(q)}<p>No members match.</p>`;
        const p = h.paged(hits, q, { path: '/directory', size: 12 });
        const pins = h.plain ? [] : [0, 1].map((i) => card(featured[(p.page * 2 + i) % 5], true));
        return `${top(q)}<p>${p.first}–${p.last} of ${hits.length} members</p>
        <ul class="members">${pins.join('')}${p.items.map((e) => card(e)).join('')}</ul>${p.pager}`;
      },
    },
  };
};
