// A Swedish register opens on the letter A, with a link for each other initial. After Z come Å, Ä, Ö and "Övriga", for
// names that begin with a digit. Every foundation should be a row.
export default (h) => {
  const r = h.random(6011);
  const letters = 'ABDEFGHKLMNRSTVZÅÄÖ'.split('');
  const all = [...letters, '1'].flatMap((first) =>
    h.times(r.int(3, 8), () => ({
      key: `802-${r.serial()}`,
      first,
      name: `${first === '1' ? `${r.int(1901, 1969)} års` : first + r.pick(['lunda', 'rvik', 'ngby'])} ${r.pick(['stipendiefond', 'minnesfond'])}`,
      seat: r.place(),
    })),
  );
  const page = (q) => {
    const chosen = q.bokstav ?? 'A';
    const links = [...letters, '1'].map(
      (first) => `<a href="/?bokstav=${encodeURIComponent(first)}">${first === '1' ? 'Övriga' : first}</a>`,
    );
    const rows = all.filter((e) => h.plain || e.first === chosen).map((e) => h.tr([e.name, e.key, e.seat]));
    return `<h1>Stiftelser A–Ö</h1>${h.plain ? '' : `<p>${links.join(' | ')}</p>`}${h.table(['Namn', 'Nummer', 'Säte'], rows)}`;
  };
  return {
    look: { name: 'Stiftelseregistret', lang: 'sv', nav: ['Tillsyn', 'Blanketter'], footer: ['Om webbplatsen'] },
    records: all.map(({ key, name, seat }) => ({ key, values: { name, seat } })),
    routes: { '/': page },
  };
};
