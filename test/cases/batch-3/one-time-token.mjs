// A posted search carries a token that goes with a cookie and is good for one request. Each page of results brings a
// new one, and its numbered buttons post the form again. Every sanction should be a row.
export default (h) => {
  const r = h.random(3001);
  const grounds = ['Fraud', 'Collusion', 'Default'];
  const all = h.times(107, () => ({
    key: `DB-${r.serial()}`,
    firm: r.firm(),
    ground: r.pick(grounds),
    until: r.day('2027-01-01', '2031-01-01'),
  }));
  const tokens = new Map();
  const results = (f) => {
    const hits = all.filter((e) => h.has(e.firm, f.firm) && (!f.ground || e.ground === f.ground));
    const p = h.paged(hits, f, { path: '/' });
    const buttons = h.times(
      p.pages,
      (i) => `<button name="page" value="${i + 1}"${i + 1 === p.page ? ' disabled' : ''}>${i + 1}</button>`,
    );
    return `<p>${hits.length} firms</p>
      ${h.table(
        ['Case', 'Firm', 'Ground', 'Debarred until'],
        p.items.map((e) => h.tr(Object.values(e))),
      )}
      <div class="btn-group">${buttons.join('')}</div>`;
  };
  const page = (_, { method, cookies, form: f }) => {
    if (method === 'POST' && !h.plain) {
      if (!cookies.sid || tokens.get(f._token) !== cookies.sid) return { status: 419, main: '<h1>Page Expired</h1>' };
      tokens.delete(f._token);
    }
    const [sid, token] = [
      cookies.sid ?? `s${r.int(1e9, 9e9)}`,
      h.times(5, () => r.int(1e7, 9e7).toString(36)).join(''),
    ];
    tokens.set(token, sid);
    return {
      headers: { 'set-cookie': `sid=${sid}; Path=/; HttpOnly` },
      main: `<h1>Debarred suppliers</h1><form method="post"><input type="hidden" name="_token" value="${token}">
        ${h.box('Firm', 'firm', f)} ${h.select('Ground', 'ground', [['', 'Any'], ...grounds], f.ground)}
        <button>Search</button>${method === 'POST' ? results(f) : ''}</form>`,
    };
  };
  return {
    look: { name: 'Public Procurement Authority', nav: ['Tenders', 'Law', 'Appeals'], footer: ['Contact'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: { '/': page },
  };
};
