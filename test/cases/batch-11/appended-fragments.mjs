// A regulator's warning list shows twelve cards and a "Show more warnings" button. The button posts a token from the
// page and a count, and gets JSON that holds more cards as markup. No total is stated; the button goes at the end.
// The user expects every warning, the first twelve too, which come in the page and never in the JSON.
export default (h) => {
  const r = h.random(1212);
  const all = h
    .times(101, () => ({
      key: `W-${r.serial()}`,
      date: r.day('2023-02-01', '2025-11-27'),
      name: `${r.place()} ${r.pick(['Capital', 'FX Markets', 'Bond Desk', 'Coin Trust', 'Wealth Partners'])}`,
      kind: r.pick(['Unlicensed firm', 'Clone of a licensed firm', 'Recovery scam']),
    }))
    .sort(h.newestFirst);
  const card = (w) => `<article class="loop-item type-warning"><span class="loop-item__term">${w.kind}</span>
<h3 class="loop-item__title">${h.link(w.key, w.name)}</h3><div class="loop-item__meta">
<time datetime="${w.date}">${h.longDate(w.date)}</time> <span class="ref">${w.key}</span></div></article>`;
  const more = `<div class="loop-more"><button type="button" class="wp-element-button">Show more warnings</button></div>
<script>var loopSettings = { endpoint: '/site/ajax.php', token: '4be19c07d2' };
document.querySelector('.loop-more button').addEventListener('click', async ({ target }) => {
  const loop = document.querySelector('.loop');
  const body = new URLSearchParams({ action: 'loop_more', token: loopSettings.token, seen: loop.children.length });
  target.disabled = true;
  const { data } = await (await fetch(loopSettings.endpoint, { method: 'POST', body })).json();
  loop.insertAdjacentHTML('beforeend', data.markup);
  target.disabled = false;
  if (data.done) target.remove();
});</script>`;
  return {
    look: {
      name: 'Torness Isles Financial Authority',
      nav: ['Consumers', 'Firms', 'Warnings', 'Publications'],
      footer: ['Whistleblowing', 'Privacy', 'Careers'],
      aside: `<aside class="widget-area"><h2>Before you invest</h2><ul><li><a href="/section/1">Spotting a scam</a>
<li><a href="/section/2">Check a firm</a><li><a href="/info/1">Tell us</a></ul></aside>`,
    },
    records: all.map(({ key, name, kind }) => ({ key, values: { name, kind } })),
    routes: {
      '/': (q) => {
        const p = h.paged(all, h.plain ? q : {}, { path: '/', size: 12 });
        return `<h1>Investor warnings</h1><div class="loop">${p.items.map(card).join('')}</div>
${h.plain ? p.pager : more}`;
      },
      '/site/ajax.php': (_, { form }) => {
        if (form.action !== 'loop_more' || form.token !== '4be19c07d2') return { status: 400, body: '0' };
        const from = Number(form.seen) || 0;
        const markup = all
          .slice(from, from + 12)
          .map(card)
          .join('');
        return h.json({ success: true, data: { markup, done: from + 12 >= all.length } });
      },
    },
  };
};
