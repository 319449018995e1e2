// A list of insolvency notices gives visitors two pages. The second has no "Next", and a box under it says that older
// notices are for subscribers. No total is stated. The two pages should be kept, and not called complete.
export default (h) => {
  const r = h.random(2013);
  const all = h
    .times(50, () => ({
      key: `IN-${r.serial()}`,
      company: r.firm(),
      date: r.day('2025-08-01', '2025-11-30'),
      kind: r.pick(['Liquidation', 'Administration', 'Receivership']),
    }))
    .sort(h.newestFirst);
  const wall = `<div class="paywall"><h3>You have reached the limit of free results</h3>
    <p>Subscribers can see all older notices. <a href="/login">Log in</a> to continue.</p></div>`;
  return {
    look: { name: 'The Commercial Gazette', nav: ['Place a notice', 'Pricing'], footer: ['Terms'] },
    unreachable: !h.plain,
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': (q) => {
        const p = h.paged(all, q, { path: '/', size: 25 });
        const rows = p.items.map((e) => h.tr([e.date, h.link(e.key, e.company), e.kind, e.key]));
        return `<h1>Insolvency notices</h1>${h.table(['Published', 'Company', 'Procedure', 'Notice'], rows)}
          ${p.pager}${p.page === 2 && !h.plain ? wall : ''}`;
      },
      '/login': () => `<h1>Log in</h1><form method="post"><label>Email <input name="email"></label>
        <label>Password <input type="password" name="password"></label><button>Log in</button></form>`,
    },
  };
};
