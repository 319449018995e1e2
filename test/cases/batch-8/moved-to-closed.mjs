// Petitions stand in two tables, Open and Closed, each with a running number. Then three close and move to the other
// table, and one is new. A refresh should list three as changed and one as added.
export default (h) => {
  const r = h.random(8016);
  const make = (state) => ({
    key: `PE${r.serial()}`,
    title: `${r.pick(['Save', 'Reopen', 'Repair'])} ${r.place()} ${r.pick(['pool', 'bridge', 'clinic'])}`,
    state,
  });
  const all = h.times(56, (i) => make(i % 2 ? 'Open' : 'Closed'));
  const [fresh, closing] = [make('Open'), [all[3], all[17], all[41]]];
  const records = () => all.map(({ key, ...values }) => ({ key, values }));
  const table = (list) =>
    h.table(
      ['#', 'Petition', 'Title', 'Stage'],
      list.map((e, i) => h.tr([i + 1, e.key, h.link(e.key, e.title), e.state])),
    );
  const page = () =>
    `<h1>Petitions</h1>${h.plain ? table(all) : ['Open', 'Closed'].map((state) => `<h2>${state} petitions</h2>${table(all.filter((e) => e.state === state))}`).join('')}`;
  return {
    look: { name: 'Island Assembly', nav: ['Members', 'Business'], footer: ['Contact'] },
    records: records(),
    routes: { '/': page },
    then: {
      change() {
        for (const e of closing) e.state = 'Closed';
        all.push(fresh);
        return records();
      },
      added: [fresh.key],
      changed: closing.map((e) => e.key),
    },
  };
};
