// A side bar of news has a pager of its own, which comes first in the page and says "Next". The register's pager says
// "More entries". The user expects all the lobbyists, and no news.
export default (h) => {
  const r = h.random(6010);
  const all = h.times(87, () => ({ key: `LB-${r.serial()}`, name: r.firm(), town: r.place() }));
  const news = h.times(12, () => `Office hours change at ${r.place()}`);
  const page = (q) => {
    const [at, story] = [q.p, q.news].map((number) => Math.max(1, Number.parseInt(number) || 1));
    const side = `<div class="col-3"><h3>News</h3><ul>${news
      .slice(story * 3 - 3, story * 3)
      .map((text) => `<li>${text}</li>`)
      .join('')}</ul>
      <div class="pagination">${story < 4 ? `<a rel="next" href="/?p=${at}&amp;news=${story + 1}">Next</a>` : ''}</div></div>`;
    const rows = all.slice(at * 20 - 20, at * 20).map((e) => h.tr(Object.values(e)));
    return `${h.plain ? '' : side}<div class="col-9"><h1>Registered lobbyists</h1>${h.table(['Number', 'Name', 'Town'], rows)}
      ${at * 20 < all.length ? `<a class="btn" href="/?p=${at + 1}&amp;news=${story}">More entries</a>` : ''}</div>`;
  };
  return {
    look: { name: 'Standards Office', nav: ['Guidance', 'Returns'], footer: ['Contact'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: { '/': page },
  };
};
