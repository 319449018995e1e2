// Disciplinary decisions are posts of a blog, paged as /decisions/page/2/. The pager shows only the ends and the
// neighbours. A side bar repeats the five latest titles. Each decision should be one row.
export default (h) => {
  const r = h.random(2009);
  const all = h
    .times(93, () => ({
      key: `DC-${r.serial()}`,
      date: r.day('2020-01-01', '2025-11-01'),
      title: `In the matter of ${r.firm()}`,
      outcome: r.pick(['The panel ordered a reprimand.', 'The complaint was dismissed.', 'The licence was suspended.']),
    }))
    .sort(h.newestFirst);
  const path = (n) => (n === 1 ? '/' : h.plain ? `/?paged=${n}` : `/decisions/page/${n}/`);
  const post = (e) => `<article class="post type-post"><h2 class="entry-title">${h.link(e.key, e.title)}</h2>
    <div class="entry-meta">Posted on <time>${h.longDate(e.date)}</time></div>
    <div class="entry-summary"><p>File ${e.key}</p><p>${e.outcome}</p></div></article>`;
  const page = (at) => {
    const to = (n, text, more = '') => `<a class="${more}page-numbers" href="${path(n)}">${text}</a>`;
    const number = (n) => {
      if (n === at) return `<span class="page-numbers current">${n}</span>`;
      if (n === 1 || n === 10 || Math.abs(n - at) === 1) return to(n, n);
      return Math.abs(n - at) === 2 ? '<span class="page-numbers dots">…</span>' : '';
    };
    return `<h1>Decisions</h1>${all
      .slice(at * 10 - 10, at * 10)
      .map(post)
      .join('')}<div class="nav-links">
      ${at > 1 ? to(at - 1, '←', 'prev ') : ''} ${h.times(10, (i) => number(i + 1)).join(' ')}
      ${at < 10 ? to(at + 1, '→', 'next ') : ''}</div>`;
  };
  const latest = all
    .slice(0, 5)
    .map((e) => `<li>${h.link(e.key, e.title)}</li>`)
    .join('');
  return {
    look: {
      name: 'Surveyors Disciplinary Panel',
      nav: ['Hearings', 'Complain'],
      footer: ['Privacy'],
      aside: `<aside class="widget"><h2>Recent posts</h2><ul>${latest}</ul></aside>`,
    },
    records: all.map(({ key, date, ...rest }) => ({ key, values: { ...rest, date: h.longDate(date) } })),
    routes: {
      '/': (q) => page(Number(q.paged) || 1),
      ...Object.fromEntries(h.times(10, (i) => [`/decisions/page/${i + 1}/`, () => page(i + 1)])),
    },
  };
};
