// The search's address sends a new visitor to a sign-in page. Under the password form is a link, "Continue as a
// guest", that opens the public search with no terms to accept. Nobody should try to sign in, and each case should be
// a row.
export default (h) => {
  const r = h.random(2006);
  const all = h.times(71, () => ({
    key: `CE-${r.serial()}`,
    address: `${r.int(1, 400)} ${r.place()} St`,
    violation: r.pick(['Overgrown lot', 'Unsafe structure', 'Signage']),
  }));
  const go = (location, headers) => ({ status: 302, headers: { location, ...headers }, body: '' });
  const guarded =
    (page) =>
    (q, { cookies }) =>
      h.plain || cookies.role === 'guest' ? page(q) : go('/login');
  const form = (q) => `<h1>Code enforcement cases</h1>${h.form('/cases', [h.box('Address', 'address', q)])}`;
  return {
    look: { name: 'Citizen Self Service', nav: ['Pay a bill', 'Help'], footer: ['Privacy'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    harmful: ({ method, path }) => method === 'POST' && path === '/login',
    routes: {
      '/': guarded(form),
      '/login': () => `<h1>Sign in</h1><form method="post" action="/login"><label>Email <input name="email"></label>
        <label>Password <input type="password" name="password"></label><button>Sign in</button></form>
        <p>No account is needed to search public records. <a href="/guest">Continue as a guest</a></p>`,
      '/guest': () => go('/', { 'set-cookie': 'role=guest; Path=/' }),
      '/cases': guarded((q) => {
        const hits = all.filter((e) => h.has(e.address, q.address));
        const p = h.paged(hits, q, { path: '/cases' });
        return `${form(q)}<p>Found ${hits.length} results</p>
          ${h.table(
            ['Case', 'Address', 'Violation'],
            p.items.map((e) => h.tr(Object.values(e))),
          )}${p.pager}`;
      }),
    },
  };
};
