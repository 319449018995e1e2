// A search is put in a queue. Its page says "still running" and reloads itself, twice, before the same address gives
// the results. Every judgment should be a row.
export default (h) => {
  const r = h.random(8003);
  const all = h.times(73, () => ({
    key: `JD-${r.serial()}`,
    debtor: r.firm(),
    entered: h.longDate(r.day('2022-01-01', '2025-10-01')),
  }));
  const jobs = [];
  const form = `<h1>Judgment roll</h1><form method="post" action="/submit">${h.box('Debtor (optional)', 'debtor', {})}<button>Search</button></form>`;
  return {
    look: { name: 'Sheriff Court Records', nav: ['Fees', 'Guides'], footer: ['Contact'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': () => form,
      '/submit': (_, request) => ({
        status: 303,
        headers: { location: `/job?id=${jobs.push({ debtor: request.form.debtor, waits: h.plain ? 0 : 2 })}` },
      }),
      '/job': (q) => {
        const job = jobs[q.id - 1];
        if (!job) return form;
        if (job.waits-- > 0)
          return `<meta http-equiv="refresh" content="1;url=/job?id=${Number(q.id)}"><h1>Your search is still running</h1><p>This page will reload by itself.</p>`;
        const hits = all.filter((e) => h.has(e.debtor, job.debtor));
        const p = h.paged(hits, q, { path: '/job', size: 25 });
        return `<h1>${hits.length} judgments</h1>${h.table(
          ['Number', 'Debtor', 'Entered'],
          p.items.map((e) => h.tr(Object.values(e))),
        )}${p.pager}`;
      },
    },
  };
};
