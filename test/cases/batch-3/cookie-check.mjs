// The first request is sent on to a test of cookies and back. A search is then stored under that cookie and answered
// with a redirect to a results page that has no query of its own. Every dog licence should be a row.
export default (h) => {
  const r = h.random(3006);
  const breeds = ['Collie', 'Terrier', 'Spaniel', 'Hound'];
  const all = h.times(81, () => ({
    key: `DL${r.serial()}`,
    breed: r.pick(breeds),
    name: r.pick(['Biscuit', 'Moss', 'Juno', 'Pip']),
    district: r.place(),
  }));
  const searches = new Map();
  const go = (location, headers) => ({ status: 302, headers: { location, ...headers }, body: '' });
  const form = `<h1>Dog licences</h1><form method="post" action="/Search">
    ${h.select('Breed', 'breed', [['', '(all)'], ...breeds])} <button>Search</button></form>`;
  return {
    look: { name: 'Animal Services', nav: ['Adopt', 'Lost pets'], footer: ['Contact'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': (q, { cookies }) => {
        if (cookies.visit || h.plain) return form;
        if (q.DetectCookies) return '<h1>Cookies are required</h1><p>Turn them on and try again.</p>';
        return go('/?DetectCookies=1', { 'set-cookie': `visit=v${r.int(1e9, 9e9)}; Path=/` });
      },
      '/Search': (_, { cookies, form: f }) => {
        if (h.plain) return go(`/Results?breed=${encodeURIComponent(f.breed ?? '')}`);
        if (!cookies.visit) return go('/');
        searches.set(cookies.visit, f);
        return go('/Results');
      },
      '/Results': (q, { cookies }) => {
        const search = h.plain ? q : searches.get(cookies.visit);
        if (!search) return go('/');
        const p = h.paged(
          all.filter((e) => !search.breed || e.breed === search.breed),
          q,
          { path: '/Results' },
        );
        return `<h1>Results</h1><a href="/">New search</a>
          ${h.table(
            ['Tag', 'Breed', 'Dog', 'District'],
            p.items.map((e) => h.tr(Object.values(e))),
          )}${p.pager}`;
      },
    },
  };
};
