// A list of judgments with no total gives three pages freely. Every later page is a request, sent with status 200, to
// type the characters of a picture. The first three pages should be kept, and not called complete.
export default (h) => {
  const r = h.random(1013);
  const all = h
    .times(170, () => ({
      key: `CV-${r.serial()}`,
      parties: `${r.firm()} v ${r.place()}`,
      date: r.day('2023-01-01', '2025-11-01'),
    }))
    .sort(h.newestFirst);
  const challenge = `<h1>One more step</h1><p>To go on browsing, type the characters that you see.</p>
    <form method="post" action="/verify"><img src="/img/code.svg" alt="Security code"><input name="code">
    <button>Continue</button></form>`;
  const item = (e) => `<li><a href="/record/${e.key}">${e.parties}</a>
    <div class="meta"><span class="docket">${e.key}</span> <span class="date">${h.longDate(e.date)}</span></div></li>`;
  return {
    look: { name: 'Civil Judgments Online', nav: ['Courts', 'Forms', 'Fees'], footer: ['Copyright', 'Contact'] },
    unreachable: !h.plain,
    records: all.slice(0, h.plain ? all.length : 60).map(({ key, parties }) => ({ key, values: { parties } })),
    routes: {
      '/': (q) => {
        const p = h.paged(all, q, { path: '/' });
        if (p.page > 3 && !h.plain) return challenge;
        const next = p.page < p.pages ? `<a rel="next" href="/?page=${p.page + 1}">Older judgments</a>` : '';
        return `<h1>Judgments</h1><ol class="judgments">${p.items.map(item).join('')}</ol>${next}`;
      },
      '/verify': () => `<p class="error">The characters did not match.</p>${challenge}`,
    },
  };
};
