// A Hungarian register's form has two search buttons, one for sole traders and one for companies. Neither finds the
// other's entries. The user expects both kinds.
export default (h) => {
  const r = h.random(6001);
  const all = h.times(94, (i) => ({
    key: `NY-${r.serial()}`,
    sole: i % 3 === 0,
    name: `${r.place()} ${i % 3 === 0 ? r.pick(['Ágnes', 'Győző', 'Lőrinc']) : 'Építő Kft.'}`,
    town: r.pick(['Győr', 'Pécs', 'Eger', 'Szeged']),
  }));
  const buttons = h.plain
    ? [['mind', 'Keresés']]
    : [
        ['ceg', 'Keresés a cégek között'],
        ['ev', 'Keresés az egyéni vállalkozók között'],
      ];
  const form = (
    q,
  ) => `<h1>Kivitelezők névjegyzéke</h1><form action="/kereses"><fieldset>${h.box('Név', 'nev', q)}</fieldset>
    ${buttons.map(([value, text]) => `<button name="kor" value="${value}">${text}</button>`).join(' ')}</form>`;
  return {
    look: { name: 'Építőipari Kamara', lang: 'hu', nav: ['Hírek', 'Ügyintézés'], footer: ['Adatvédelem', 'Kapcsolat'] },
    records: all.map(({ key, name, town }) => ({ key, values: { name, town } })),
    routes: {
      '/': form,
      '/kereses': (q) => {
        const hits = all.filter((e) => h.has(e.name, q.nev) && (h.plain || e.sole === (q.kor === 'ev')));
        const p = h.paged(hits, q, { path: '/kereses', previous: 'Előző', next: 'Következő' });
        const items = p.items.map((e) => `<li><h4>${e.name}</h4><span>${e.key}</span> <em>${e.town}</em></li>`);
        return `${form(q)}<p>Találatok száma: ${hits.length}</p><ul class="talalat">${items.join('')}</ul>${p.pager}`;
      },
    },
  };
};
