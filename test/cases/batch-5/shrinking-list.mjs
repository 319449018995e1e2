// A Finnish list of permits in force has five pages. Then the 27 that have run out are taken off, from all through the
// list, which leaves three pages, and one permit is new. Those are the only changes.
export default (h) => {
  const r = h.random(5016);
  const make = () => ({
    key: `ML${r.serial()}`,
    holder: `${r.pick(['Kivelän', 'Järvisen', 'Mäkelän', 'Harjun'])} ${r.pick(['Sora Oy', 'Murske Ky'])}`,
    village: r.pick(['Ylijärvi', 'Hämeenkylä', 'Pöytäniemi']),
  });
  let all = h.times(83, make);
  const newcomer = make();
  const lapsed = all.filter((_, i) => (h.plain ? i === 5 : i % 3 === 2));
  const records = () => all.map(({ key, ...values }) => ({ key, values }));
  const page = (q) => {
    const p = h.paged(all, q, { path: '/', previous: 'Edellinen', next: 'Seuraava' });
    const rows = p.items.map((e) => h.tr([h.link(e.key), e.holder, e.village]));
    return `<h1>Voimassa olevat maa-ainesluvat</h1><p>${all.length} lupaa</p>
      ${h.table(['Lupa', 'Haltija', 'Kylä'], rows)}${p.pager}`;
  };
  return {
    look: { lang: 'fi', name: 'Harjuseudun ympäristötoimi', nav: ['Luvat', 'Valvonta'], footer: ['Yhteystiedot'] },
    records: records(),
    then: {
      added: [newcomer.key],
      removed: lapsed.map((e) => e.key),
      change() {
        all = [...all.filter((e) => !lapsed.includes(e)), newcomer];
        return records();
      },
    },
    routes: { '/': page },
  };
};
