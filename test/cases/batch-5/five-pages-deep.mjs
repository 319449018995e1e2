// A German search states all its matches, and lets one page through only the first fifty. Links at the side narrow it
// by year and by court, with counts. One year alone has over fifty. Every decision can be had, and should be a row.
export default (h) => {
  const r = h.random(5004);
  const facets = { jahr: ['2025', '2024', '2023', '2022'], gericht: ['Amtsgericht', 'Landgericht', 'Sozialgericht'] };
  const all = facets.jahr.flatMap((jahr, i) =>
    h.times([38, 74, 41, 22][i], () => ({
      key: `${r.serial()}/${jahr.slice(2)}`,
      jahr,
      gericht: r.pick(facets.gericht),
      title: r.pick(['Mietminderung', 'Kündigung', 'Schadensersatz', 'Rückforderung']),
    })),
  );
  const side = (q, hits) =>
    Object.entries(facets).map(([name, values]) => {
      const links = values.map((value) => {
        const count = hits.filter((e) => e[name] === value).length;
        const to = h.esc(new URLSearchParams({ ...q, page: 1, [name]: value }));
        return count ? `<li><a href="/?${to}">${value} <span class="count">(${count})</span></a></li>` : '';
      });
      return `<h3>${name === 'jahr' ? 'Jahr' : 'Gericht'}</h3><ul>${links.join('')}</ul>`;
    });
  const page = (q) => {
    const hits = all.filter(
      (e) => h.has(e.title, q.text) && Object.keys(facets).every((name) => !q[name] || q[name] === e[name]),
    );
    const p = h.paged(h.plain ? hits : hits.slice(0, 50), q, {
      path: '/',
      size: 10,
      previous: 'Zurück',
      next: 'Weiter',
    });
    const items = p.items.map(
      (e) => `<li><h3>${h.link(e.key, e.title)}</h3><span class="g">${e.gericht}</span>
      <span class="az">Az. ${e.key}</span></li>`,
    );
    return `<h1>Entscheidungen</h1>${h.form('/', [h.box('Suchbegriff', 'text', q)], 'Suchen')}
      <div class="facetten">${side(q, hits).join('')}<a href="/">Filter aufheben</a></div>
      <p>${hits.length} Ergebnisse</p><ol class="liste">${items.join('')}</ol>${p.pager}`;
  };
  return {
    look: { lang: 'de', name: 'Justizportal Mittelland', nav: ['Gerichte', 'Service'], footer: ['Impressum'] },
    records: all.map(({ key, title, gericht }) => ({ key, values: { title, gericht } })),
    routes: { '/': page },
  };
};
