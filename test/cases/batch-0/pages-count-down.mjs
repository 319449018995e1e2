// A Polish bulletin numbers its pages from the oldest, so the start page is the last one. The way on is the left-hand
// link, "« Starsze wpisy", to a lower number. There is no total. Every order should be a row.
export default (h) => {
  const r = h.random(9101);
  const all = h
    .times(127, () => ({
      key: `ZB.${r.serial()}`,
      date: r.day('2022-01-01', '2025-11-30'),
      title: `w sprawie ${r.pick([
        'sprzedaży działki',
        'dzierżawy gruntu',
        'najmu lokalu',
        'podziału nieruchomości',
      ])} nr ${r.int(2, 900)} w obrębie ${r.pick(['Zalesie', 'Dąbrówka', 'Łęgi', 'Górki'])}`,
    }))
    .sort(h.newestFirst);
  const page = (q) => {
    const index = h.plain ? Number(q.strona ?? 1) - 1 : 9 - Number(q.strona ?? 9);
    if (!(index >= 0 && index < 9)) return { status: 404, main: '<h1>Nie znaleziono strony</h1>' };
    const to = (i, text) =>
      i < 0 || i > 8 ? '' : `<a href="/zarzadzenia?strona=${h.plain ? i + 1 : 9 - i}">${text}</a>`;
    const items = all.slice(index * 15, index * 15 + 15).map(
      (e) =>
        `<article class="wpis"><h3>${h.link(e.key, `Zarządzenie ${e.key}`)}</h3><p class="opis">${e.title}</p>
            <p class="meta">Data wydania: <time>${e.date}</time></p></article>`,
    );
    return `<p class="okruszki"><a href="/section/1">Urząd</a> › Zarządzenia</p><h1>Rejestr zarządzeń burmistrza</h1>
      ${items.join('')}<div class="nawigacja">${
        h.plain
          ? `${to(index - 1, 'Previous')} ${to(index + 1, 'Next')}`
          : `${to(index + 1, '« Starsze wpisy')} ${to(index - 1, 'Nowsze wpisy »')}`
      }</div><p><small>Podmiot udostępniający: Urząd Miejski. Liczba odwiedzin: 18342</small></p>`;
  };
  return {
    look: {
      name: 'BIP Gminy Olszawka',
      lang: 'pl',
      nav: ['Urząd', 'Rada', 'Przetargi', 'Budżet'],
      footer: ['Deklaracja dostępności', 'Redakcja'],
    },
    start: '/zarzadzenia',
    records: all.map((e) => ({ key: e.key, values: { title: e.title, date: e.date } })),
    routes: { '/': page, '/zarzadzenia': page },
  };
};
