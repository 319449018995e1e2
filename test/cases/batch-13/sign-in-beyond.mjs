// A company list lets visitors see three pages. The fourth sends them to a sign-in page, and there is no filter or
// sort to get round it. The user expects the 60 that are shown, and a verdict that is not "complete".
export default (h) => {
  const r = h.random(1315);
  const all = h.times(h.plain ? 60 : 190, () => ({
    key: `BR${r.serial()}`,
    name: r.firm(),
    town: r.place(),
    date: h.longDate(r.day('2025-01-01', '2025-11-30')),
  }));
  const signIn = (_, { method }) => `<h1>Sign in</h1><p>Further pages are for subscribers.</p>
${method === 'POST' ? '<p class="alert alert-danger">Those details were not recognised.</p>' : ''}
<form method="post" action="/account/login">${h.box('E-mail', 'email', {})}
<label>Password <input type="password" name="password"></label><button>Sign in</button></form>`;
  return {
    look: { name: 'Kelmoor Business Gazette', nav: ['Notices', 'Companies', 'Subscribe'], footer: ['Terms', 'Help'] },
    unreachable: !h.plain,
    records: all.slice(0, 60).map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': (q) => {
        const p = h.paged(all, q, { path: '/' });
        if (p.page > 3) return { status: 302, headers: { location: `/account/login?next=%2F%3Fpage%3D${p.page}` } };
        const cards = p.items.map(
          (c) => `<div class="card mb-2"><div class="card-body">
<h2 class="card-title">${h.link(c.key, c.name)}</h2><p class="card-subtitle">${c.key}</p>
<p class="card-text">Office: <span>${c.town}</span></p><small>Formed <time>${c.date}</time></small></div></div>`,
        );
        return `<h1>Newly formed companies</h1><div class="results">${cards.join('')}</div><ul class="pager">
${p.page > 1 ? `<li><a rel="prev" href="/?page=${p.page - 1}">Previous</a></li>` : ''}
${p.page < p.pages ? `<li><a rel="next" href="/?page=${p.page + 1}">Next</a></li>` : ''}</ul>`;
      },
      '/account/login': signIn,
    },
  };
};
