// A Norwegian register of foundations, shown one initial at a time and opening on A. The strip ends with Æ, Ø, Å and
// 0-9; an unused letter is no link, and S has a second page. The user expects the foundations under every initial.
export default (h) => {
  const r = h.random(1113);
  const stems = [
    'Askvik',
    'Aunli',
    'Bjørkmo',
    'Dalsrud',
    'Fjellbu',
    'Granli',
    'Havnes',
    'Kvernmo',
    'Lyngvær',
    'Myrset',
    'Solbø',
    'Storli',
    'Sandmo',
    'Sjøvoll',
    'Skarbu',
    'Tindvik',
    'Ærøy',
    'Østmo',
    'Åsbakk',
    '17. mai',
  ];
  const all = h
    .times(143, () => ({
      key: `ST-${r.serial()}`,
      name: `${r.pick(stems)} ${r.pick(['legat', 'minnefond', 'boligstiftelse', 'kulturfond'])}`,
      town: r.pick(['Nordvåg', 'Elvesund', 'Tjernheim']),
      aim: r.pick(['Utdanning', 'Omsorg', 'Idrett', 'Forskning']),
    }))
    .sort((a, b) => a.name.localeCompare(b.name, 'nb'));
  const under = (letter) => all.filter((s) => (letter === '0-9' ? /^\d/.test(s.name) : s.name[0] === letter));
  const page = (q) => {
    const now = q.bokstav ?? 'A';
    const strip = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZÆØÅ'.split(''), '0-9'].map((letter) => {
      if (letter === now) return `<li class="active"><strong>${letter}</strong></li>`;
      if (under(letter).length === 0) return `<li class="disabled"><span>${letter}</span></li>`;
      return `<li><a href="/?bokstav=${encodeURIComponent(letter)}">${letter}</a></li>`;
    });
    const p = h.paged(h.plain ? all : under(now), q, { path: '/', size: 25, previous: 'Forrige', next: 'Neste' });
    const rows = p.items.map((s) => h.tr([h.link(s.key, s.name), s.key, s.town, s.aim]));
    return `<h1>Stiftelser fra A til Å</h1>${h.plain ? '' : `<ul class="alfabet">${strip.join('')}</ul>`}
${h.table(['Navn', 'Registernummer', 'Kommune', 'Formål'], rows)}${p.pager}`;
  };
  return {
    look: {
      lang: 'nb',
      name: 'Legatkontoret i Nordvåg',
      nav: ['Søk om midler', 'Tilsyn', 'Om oss'],
      footer: ['Personvern', 'Tilgjengelighet', 'Kontakt'],
      head: '<meta charset="utf-8"><style>.alfabet li{display:inline;margin:.2em}</style>',
    },
    records: all.map((s) => ({ key: s.key, values: { name: s.name, town: s.town, aim: s.aim } })),
    routes: { '/': page },
  };
};
