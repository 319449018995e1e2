// The search page sends a newcomer to a disclaimer, with two buttons. Accepting sets a cookie and leads back to the
// search, where a blank query lists everything. The user expects every filing, and nothing of the disclaimer.
export default (h) => {
  const r = h.random(1101);
  const all = h
    .times(117, () => ({
      key: `25-CV-${r.serial()}`,
      title: `${r.firm()} vs. ${r.firm()}`,
      date: r.day('2025-01-02', '2025-11-28'),
      kind: r.pick(['Contract', 'Foreclosure', 'Replevin', 'Negligence']),
    }))
    .sort(h.newestFirst);
  const us = (iso) => `${iso.slice(5, 7)}/${iso.slice(8)}/${iso.slice(0, 4)}`;
  const go = (location, more) => ({ status: 302, headers: { location, ...more } });
  const guarded =
    (page) =>
    (q, { cookies }) =>
      h.plain || cookies.Notice === 'seen' ? page(q) : go('/Home/Notice');
  const form = (q) => `<h1>Civil case search</h1><div class="card"><div class="card-body">
${h.form('/Cases/Results', [h.box('Party name', 'Party', q), h.box('Case number', 'Number', q)])}</div></div>`;
  const notice = `<div class="container"><h1>Before you search</h1><div class="well">
<p>The Clerk offers this index as a convenience. It is not the official record and may lag by two business days.</p>
<ul><li>Sealed matters are left out.</li><li>Certified copies are sold at the counter.</li></ul></div>
<form method="post" action="/Home/Notice"><input type="hidden" name="ReturnUrl" value="/Cases">
<button class="btn btn-default" name="choice" value="no">Decline</button>
<button class="btn btn-primary" name="choice" value="yes">I Accept</button></form></div>`;
  return {
    look: {
      name: 'Ulgarth County Clerk of Court',
      nav: ['Courts', 'Jury Duty', 'Fees', 'Forms'],
      footer: ['ADA Notice', 'Privacy', 'Contact'],
    },
    start: '/Cases',
    args: ['--accept-terms'],
    records: all.map((c) => ({ key: c.key, values: { title: c.title, kind: c.kind, filed: us(c.date) } })),
    routes: {
      '/': () => '<h1>Welcome</h1><p><a href="/Cases">Search civil cases</a></p>',
      '/Home/Notice': (_, { method, form: sent }) => {
        if (method !== 'POST') return notice;
        return sent.choice === 'yes' ? go('/Cases', { 'set-cookie': 'Notice=seen; Path=/' }) : go('/');
      },
      '/Cases': guarded(form),
      '/Cases/Results': guarded((q) => {
        const hits = all.filter((c) => h.has(c.title, q.Party) && h.has(c.key, q.Number));
        if (hits.length === 0) return `${form(q)}<div class="alert alert-info">No cases were found.</div>`;
        const p = h.paged(hits, q, { path: '/Cases/Results', size: 25 });
        const rows = p.items.map((c) => h.tr([h.link(c.key), c.title, c.kind, us(c.date)]));
        return `${form(q)}<p>${hits.length} cases</p>
${h.table(['Case', 'Style', 'Type', 'Filed'], rows, ' class="table table-striped"')}${p.pager}`;
      }),
    },
  };
};
