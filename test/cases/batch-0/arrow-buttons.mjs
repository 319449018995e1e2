// A Dutch register is one posted form: filters, results, and four submit buttons |< < > >| that move from the page
// named in a hidden field. There are no page links. Every permit should be a row.
export default (h) => {
  const r = h.random(9102);
  const all = h.times(143, () => ({
    key: `OV-${r.serial()}`,
    street: `${r.pick(['Molenweg', 'Kerkstraat', 'Havenkade', 'Lindelaan', 'Dijkpad'])} ${r.int(1, 180)}`,
    work: r.pick(['Dakkapel plaatsen', 'Boom kappen', 'Uitrit aanleggen', 'Schuur bouwen']),
    date: r.day('2024-01-01', '2025-11-01').split('-').reverse().join('-'),
  }));
  const shell = (f, rest) =>
    `<h1>Verleende vergunningen</h1><form method="post" action="/register">
      <fieldset><legend>Zoeken in het register</legend>${h.box('Adres', 'adres', f)}
      <input type="submit" name="btnZoek" value="Zoeken"></fieldset>${rest}</form>`;
  const results = (q, { form, method }) => {
    const f = { ...q, ...form };
    if (method !== 'POST' && !q.page) return shell({}, '');
    const hits = all.filter((e) => h.has(e.street, f.adres));
    if (!hits.length) return shell(f, '<p>Geen vergunningen gevonden.</p>');
    const now = Number(f.huidig) || 1;
    const p = h.paged(
      hits,
      { page: f.btnV ? now + 1 : f.btnT ? now - 1 : f.btnL ? 999 : q.page },
      { path: '/register', keep: { adres: f.adres ?? '' } },
    );
    const b = (name, text, off) =>
      `<input type="submit" name="${name}" value="${h.esc(text)}"${off ? ' disabled' : ''}>`;
    const bar = `<div class="blader"><input type="hidden" name="huidig" value="${p.page}">${b(
      'btnE',
      '|<',
      p.page === 1,
    )}${b('btnT', '<', p.page === 1)} Pagina ${p.page} van ${p.pages} ${b('btnV', '>', p.page === p.pages)}${b(
      'btnL',
      '>|',
      p.page === p.pages,
    )}</div>`;
    return shell(
      f,
      h.table(
        ['Zaaknummer', 'Adres', 'Omschrijving', 'Besluitdatum'],
        p.items.map((e) => h.tr([e.key, e.street, e.work, e.date])),
      ) + (h.plain ? p.pager : bar),
    );
  };
  return {
    look: {
      name: 'Gemeente Veldermeer',
      lang: 'nl',
      nav: ['Wonen', 'Ondernemen', 'Bestuur', 'Contact'],
      footer: ['Privacy', 'Toegankelijkheid', 'Proclaimer'],
    },
    records: all.map(({ key, street, work }) => ({ key, values: { street, work } })),
    routes: { '/': () => shell({}, ''), '/register': results },
  };
};
