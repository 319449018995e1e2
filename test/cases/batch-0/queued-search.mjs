// A Romanian search is queued. The form leads to a job's address, which twice says "please wait" and reloads itself by
// a meta refresh with no address, and then shows the results. Every authorisation should be a row.
export default (h) => {
  const r = h.random(9120);
  const all = h.times(97, () => ({
    key: `AT-${r.serial()}`,
    firm: `${r.pick(['Carpați', 'Dunărea', 'Șoimul', 'Vulturul'])} ${r.pick(['Trans', 'Taxi', 'Expres'])} SRL`,
    until: r.day('2026-01-01', '2029-12-01'),
  }));
  const look = {
    name: 'Primăria Valea Albă',
    lang: 'ro',
    nav: ['Acasă', 'Servicii', 'Transparență'],
    footer: ['Date personale', 'Contact'],
  };
  const top = (q) =>
    `<h1>Registrul autorizațiilor de transport</h1>${h.form('/cauta', [h.box('Operator', 'operator', q)], 'Caută')}`;
  const jobs = [];
  return {
    look,
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': top,
      '/cauta': (q) => ({
        status: 302,
        headers: { location: `/rezultate?cerere=${7000 + jobs.push({ q, waits: h.plain ? 0 : 2 })}` },
        body: '',
      }),
      '/rezultate': (q) => {
        const job = jobs[q.cerere - 7001];
        if (!job) return { status: 404, main: `${top({})}<p>Cererea nu a fost găsită.</p>` };
        if (job.waits-- > 0)
          return {
            headers: { 'cache-control': 'no-store' },
            body: h.furnished(
              { ...look, head: '<meta charset="utf-8"><meta http-equiv="refresh" content="1">' },
              '<h1>Vă rugăm să așteptați</h1><p>Cererea este în curs de procesare. Pagina se reîncarcă automat.</p>',
            ),
          };
        const hits = all.filter((e) => h.has(e.firm, job.q.operator));
        const p = h.paged(hits, q, { path: '/rezultate', size: 25, previous: 'Înapoi', next: 'Înainte' });
        return `${top(job.q)}<p>${hits.length} rezultate</p>${h.table(
          ['Autorizație', 'Operator', 'Valabilă până la'],
          p.items.map((e) => h.tr([e.key, e.firm, e.until])),
        )}${p.pager}`;
      },
    },
  };
};
