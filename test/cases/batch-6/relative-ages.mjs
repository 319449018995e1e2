// Each notice says how long ago it was posted. Three days later every such phrase has moved on, one notice is new and
// one has been put off. A refresh should list just those two.
export default (h) => {
  const r = h.random(6016);
  const make = (age) => ({ key: `PN-${r.serial()}`, title: `Sale of land at ${r.place()}`, state: 'Going ahead', age });
  const all = h.times(52, (i) => make(2 + Math.floor(i / 2)));
  const [fresh, changed] = [make(-1), all[9]];
  let passed = 0;
  const records = () => all.map(({ key, title, state }) => ({ key, values: { title, state } }));
  const page = (q) => {
    const p = h.paged(all, q, { path: '/' });
    const items = p.items.map(
      (e) => `<li><h3>${h.link(e.key, e.title)}</h3><span class="ref">${e.key}</span>
      <span class="state">${e.state}</span>${h.plain ? '' : ` <small>Posted ${e.age + passed} days ago</small>`}</li>`,
    );
    return `<h1>Public notices</h1><p>${all.length} notices</p><ol class="feed">${items.join('')}</ol>${p.pager}`;
  };
  return {
    look: { name: 'The Norholt Gazette', nav: ['Place a notice', 'Help'], footer: ['Terms'] },
    records: records(),
    routes: { '/': page },
    then: {
      change() {
        passed = 3;
        all.unshift(fresh);
        changed.state = 'Postponed';
        return records();
      },
      added: [fresh.key],
      changed: [changed.key],
    },
  };
};
