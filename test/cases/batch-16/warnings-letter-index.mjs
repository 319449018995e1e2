// A Polish warning list opens at A and has a bar of initials, which runs past Z to Ż and includes Ł, Ś and "0-9".
// A long letter has pages of its own. No total is given. The user expects the firms under every initial.
export default (h) => {
  const r = h.random(1612);
  const stems = [
    'Agrafin',
    'Astrum',
    'Bursztyn',
    'Kruszec',
    'Kapitel',
    'Korab',
    'Mewa',
    'Sokół',
    'Zorza',
    ...(h.plain ? [] : ['Łania', 'Świt', 'Żuraw', '24 Lokaty']),
  ];
  const all = h
    .times(176, () => ({
      key: `OP/${r.serial()}`,
      name: `${r.pick(stems)} ${r.place()} sp. z o.o.`,
      ground: r.pick(['Usługi płatnicze bez zezwolenia', 'Obrót instrumentami', 'Przyjmowanie wkładów']),
    }))
    .sort((a, b) => a.name.localeCompare(b.name, 'pl'));
  const initial = (x) => (/\d/.test(x.name[0]) ? '0-9' : x.name[0]);
  const page = (q) => {
    const letter = q.litera ?? 'A';
    const bar = [...'ABCDEFGHIJKLŁMNOPRSŚTUWZŻ'.split(''), '0-9'].map((c) =>
      c !== letter && all.some((x) => initial(x) === c)
        ? `<li><a href="/?litera=${encodeURIComponent(c)}">${c}</a></li>`
        : `<li class="${c === letter ? 'active' : 'disabled'}"><span>${c}</span></li>`,
    );
    const p = h.paged(
      all.filter((x) => initial(x) === letter),
      q,
      { path: '/', previous: '‹', next: '›' },
    );
    return `<h1>Lista ostrzeżeń</h1><ul class="alfabet">${bar.join('')}</ul>
${h.table(
  ['Sygnatura', 'Podmiot', 'Powód'],
  p.items.map((x) => h.tr([x.key, x.name, x.ground])),
)}${p.pager}`;
  };
  return {
    look: {
      name: 'Urząd Nadzoru Lokat',
      lang: 'pl',
      nav: ['O nas', 'Dla konsumenta'],
      footer: ['Dostępność', 'Kontakt'],
      head: '<meta charset="utf-8"><style>.alfabet li{display:inline;margin:.3em}</style>',
    },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: { '/': page },
  };
};
