// A Polish list's heading gives a count of 80 that is dated and out of date. Its Next links go on to 107 entries. The
// user expects them all.
export default (h) => {
  const r = h.random(7010);
  const all = h.times(107, () => ({
    key: `RIS/${r.serial()}`,
    name: `${r.pick(['Ośrodek', 'Szkoła', 'Centrum'])} ${r.place()}`,
    town: r.pick(['Łódź', 'Płock', 'Toruń']),
  }));
  const page = (q) => {
    const at = Math.max(1, Number.parseInt(q.strona) || 1);
    const items = all
      .slice(at * 20 - 20, at * 20)
      .map(
        (e) =>
          `<div class="wpis"><h3>${e.name}</h3><ul><li>Numer: ${e.key}</li><li>Miejscowość: ${e.town}</li></ul></div>`,
      );
    return `<h1>Instytucje szkoleniowe</h1><p>Liczba wpisów: ${h.plain ? all.length : 80} <small>(stan na 1 stycznia)</small></p>
      ${items.join('')}<nav>${at > 1 ? `<a href="/?strona=${at - 1}">poprzednia</a>` : ''}
      ${at * 20 < all.length ? `<a href="/?strona=${at + 1}">następna</a>` : ''}</nav>`;
  };
  return {
    look: { name: 'Biuletyn Urzędu Pracy', lang: 'pl', nav: ['Urząd', 'Ogłoszenia'], footer: ['Redakcja'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: { '/': page },
  };
};
