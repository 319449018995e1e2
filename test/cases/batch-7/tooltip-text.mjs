// A Hungarian table cuts long subjects short with an ellipsis. The whole subject is the title of the cell itself, not
// of a link. The user expects it whole.
export default (h) => {
  const r = h.random(7018);
  const all = h.times(59, () => ({
    key: `KH-${r.serial()}`,
    subject: `${r.place()} ${r.pick(['utca felújítása', 'településrész csapadékvíz-elvezető hálózatának bővítése', 'téri óvoda energetikai korszerűsítésének tervezése'])}`,
    winner: `${r.place()} Zrt.`,
  }));
  const cell = (text) =>
    h.plain || text.length <= 32
      ? `<td>${text}</td>`
      : `<td data-toggle="tooltip" title="${text}">${text.slice(0, 30)}…</td>`;
  const page = (q) => {
    const p = h.paged(all, q, { path: '/', previous: 'Előző', next: 'Következő' });
    return `<h1>Szerződések</h1>${h.table(
      ['Azonosító', 'Tárgy', 'Nyertes'],
      p.items.map((e) => `<tr>${Object.values(e).map(cell).join('')}</tr>`),
    )}${p.pager}`;
  };
  return {
    look: { name: 'Üvegzseb', lang: 'hu', nav: ['Önkormányzat', 'Rendeletek'], footer: ['Impresszum'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: { '/': page },
  };
};
