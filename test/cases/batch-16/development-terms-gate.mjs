// Every page of the tracker redirects to a disclaimer until a box is ticked and Agree, the second button, is pressed.
// The agreement lapses after five pages and is asked for again. The user accepts, and expects every application.
export default (h) => {
  const r = h.random(1605);
  const all = h.times(157, () => ({
    key: `DA-${r.serial()}`,
    site: `${r.int(2, 140)} ${r.place()} Parade`,
    applicant: r.firm(),
    work: r.pick(['Swimming pool', 'Dual occupancy', 'Carport', 'Subdivision']),
  }));
  const left = new Map();
  const go = (location, more) => ({ status: 302, headers: { location, ...more }, body: '' });
  const gated =
    (show) =>
    (q, { cookies, url }) => {
      const pages = left.get(cookies.Agreed) ?? 0;
      if (pages < 1 && !h.plain) return go(`/Disclaimer?returnUrl=${encodeURIComponent(url)}`);
      left.set(cookies.Agreed, pages - 1);
      return show(q);
    };
  const form = (q) => `<h1>Application tracker</h1>${h.form('/Results', [h.box('Street', 'street', q)])}`;
  return {
    look: { name: 'Torfleet Shire Council', nav: ['Residents', 'Business', 'Council'], footer: ['Privacy', 'Sitemap'] },
    args: ['--accept-terms'],
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': gated(form),
      '/Disclaimer': (q, { form: f }) => {
        if (f.choice === 'Disagree') return go('/section/1');
        if (f.choice === 'Agree' && f.read) {
          const id = `g${left.size}x41`;
          left.set(id, 5);
          return go(/^\/\w/.test(f.returnUrl) ? f.returnUrl : '/', { 'set-cookie': `Agreed=${id}; Path=/` });
        }
        return `<h1>Terms of use</h1><p>Council offers this tracker as a guide and does not warrant its accuracy.</p>
<form method="post" action="/Disclaimer"><input type="hidden" name="returnUrl" value="${h.esc(q.returnUrl)}">
<label><input type="checkbox" name="read" value="true" required> I have read the terms of use</label>
<input type="submit" name="choice" value="Disagree" formnovalidate> <input type="submit" name="choice" value="Agree">
</form>`;
      },
      '/Results': gated((q) => {
        const hits = all.filter((x) => h.has(x.site, q.street));
        const p = h.paged(hits, q, { path: '/Results', size: 15 });
        const rows = p.items.map((x) => h.tr([x.key, x.site, x.work, x.applicant]));
        return `${form(q)}<p>${hits.length} applications</p>${h.table(['No.', 'Site', 'Work', 'Applicant'], rows)}
${p.pager}`;
      }),
    },
  };
};
