// A Dutch register of interpreters whose one box is required and matches whole surnames only. A tip under it says that
// a star stands for any letters, after at least one letter: "b*". A blank, a lone star or a bare letter finds nothing.
// The user expects everyone.
export default (h) => {
  const r = h.random(1207);
  const stems = [
    'Aal',
    'Brink',
    'Dorre',
    'Esse',
    'Gaas',
    'Hulst',
    'IJssel',
    'Kolk',
    'Lies',
    'Moer',
    'Oever',
    'Riet',
    'Schor',
    'Terp',
    'Uiter',
    'Veen',
    'Wilg',
    'Zwin',
  ];
  const all = h
    .times(147, () => ({
      key: `T${r.serial()}`,
      surname: r.pick(stems) + r.pick(['donker', 'kampen', 'horster', 'broeck', 'maten']),
      initials: `${r.pick('AEHJMPW'.split(''))}.${r.pick('BCLRT'.split(''))}.`,
      language: r.pick(['Pools', 'Turks', 'Oekraïens', 'Spaans', 'Tigrinya', 'Arabisch']),
      town: r.pick(['Oosterzwin', 'Kolkerveen', 'Nieuw-Terpen', 'Hulstermaat', 'Wilgendam']),
    }))
    .sort((a, b) => a.surname.localeCompare(b.surname));
  const tip = 'Typ de volledige achternaam, of gebruik * na minstens één letter. Zo vindt b* alle namen met een B.';
  const form = (q) => `<h1>Zoek een beëdigde tolk</h1><form action="/register/zoeken" class="form">
<div class="form__element">${h.box('Achternaam', 'achternaam', q, ' aria-describedby="uitleg"')}
<p id="uitleg" class="form__hint">${h.plain ? 'Laat het veld leeg om alle tolken te zien.' : tip}</p></div>
<button class="button button--primary">Zoeken</button></form>`;
  const item = (t) => `<li class="result"><h3>${h.link(t.key, `${t.surname}, ${t.initials}`)}</h3><dl>
<dt>Registernummer</dt><dd>${t.key}</dd><dt>Taal</dt><dd>${t.language}</dd><dt>Plaats</dt><dd>${t.town}</dd></dl></li>`;
  return {
    look: {
      lang: 'nl',
      name: 'Tolkenkamer Zwinland',
      nav: ['Inschrijven', 'Register', 'Klachten', 'Over ons'],
      footer: ['Toegankelijkheid', 'Cookies', 'Contact'],
    },
    records: all.map(({ key, surname, language, town }) => ({ key, values: { surname, language, town } })),
    routes: {
      '/': form,
      '/register/zoeken': (q) => {
        const term = (q.achternaam ?? '').trim();
        if (!h.plain && !/^\p{L}/u.test(term)) {
          return `${form(q)}<p class="message message--error">Begin uw zoekopdracht met een letter.</p>`;
        }
        const pattern = new RegExp(`^${term.replace(/[^\p{L}*]/gu, '#').replace(/\*+/g, '.*')}$`, 'iu');
        const hits = all.filter((t) => (h.plain ? h.has(t.surname, term) : pattern.test(t.surname)));
        if (hits.length === 0) return `${form(q)}<p>Geen resultaten gevonden.</p>`;
        const p = h.paged(hits, q, { path: '/register/zoeken', size: 10, previous: 'Vorige', next: 'Volgende' });
        return `${form(q)}<h2>${hits.length} resultaten</h2><ol>${p.items.map(item).join('')}</ol>${p.pager}`;
      },
    },
  };
};
