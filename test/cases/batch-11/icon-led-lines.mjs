// Each card of a directory of advice centres has up to four lines in the same markup, with no labels: only a small icon
// says whether a line is the contact, the address, the phone or the hours. A line with nothing to say is left out, so
// the others move up. The user expects each kind of line in a column of its own.
export default (h) => {
  const r = h.random(1224);
  const sometimes = (share, text) => (h.plain || r.next() < share ? text : undefined);
  const all = h
    .times(84, () => ({
      key: `AC-${r.serial()}`,
      name: `${r.place()} ${r.pick(['Law Centre', 'Debt Advice', 'Housing Aid', 'Advice Hub'])}`,
      contact: sometimes(0.55, `${r.pick(['Ansa', 'Berrin', 'Calla', 'Doran', 'Edda'])} ${r.place()}`),
      address: sometimes(0.8, `${r.pick(['Old Library', 'Corn Exchange', 'Guild House'])}, ${r.place()}`),
      phone: sometimes(0.75, `01632 960${r.int(100, 999)}`),
      hours: sometimes(0.7, r.pick(['Weekday mornings', 'By appointment', 'Mondays and Fridays'])),
    }))
    .sort((a, b) => a.name.localeCompare(b.name));
  const icons = { contact: 'user', address: 'map-marker', phone: 'phone', hours: 'clock' };
  const lines = (c) =>
    Object.entries(icons)
      .filter(([name]) => c[name])
      .map(
        ([name, icon]) =>
          `<li class="icon-list-item"><span class="icon-list-icon"><i class="fa fa-${icon}" aria-hidden="true"></i></span>
<span class="icon-list-text">${c[name]}</span></li>`,
      )
      .join('');
  const card = (c) => `<div class="col-lg-4"><div class="card h-100"><div class="card-body">
<h3 class="card-title">${h.link(c.key, c.name)}</h3><ul class="icon-list">${lines(c)}</ul></div>
<div class="card-footer">Member no. ${c.key}</div></div></div>`;
  return {
    look: {
      name: 'Free Advice Network',
      nav: ['Get help', 'Find a centre', 'Volunteer', 'Donate'],
      footer: ['Our standards', 'Cookies', 'Press'],
      head: `<meta charset="utf-8"><style>.icon-list{list-style:none}.fa{font-style:normal}.fa-user:before{content:"☺"}
.fa-map-marker:before{content:"⌂"}.fa-phone:before{content:"☎"}.fa-clock:before{content:"◷"}</style>`,
    },
    records: all.map(({ key, ...values }) => ({
      key,
      values: Object.fromEntries(Object.entries(values).filter(([, value]) => value)),
    })),
    routes: {
      '/': (q) => {
        const p = h.paged(all, q, { path: '/', size: 18 });
        return `<h1>Find a centre</h1><p>${all.length} member centres</p>
<div class="row g-3">${p.items.map(card).join('')}</div>${p.pager}`;
      },
    },
  };
};
