// A WordPress page shows twelve grants and a "Load more" button, which posts to admin-ajax.php with a nonce and gets
// the next cards as HTML inside JSON. No total is stated. The user expects every grant.
export default (h) => {
  const r = h.random(1111);
  const all = h.times(101, () => ({
    key: `G-${r.serial()}`,
    name: `${r.place()} ${r.pick(['Youth Club', 'Food Bank', 'Arts Trust', 'Rowing Society'])}`,
    sum: `£${r.int(2, 95)},${r.int(1, 9)}00`,
    fund: r.pick(['Strong Places', 'Young Futures', 'Green Spaces']),
  }));
  const cards = (list) =>
    list.map(
      (g) => `<article class="grant type-grant status-publish card">
<h3 class="entry-title">${h.link(g.key, g.name)}</h3><p class="card__amount">${g.sum}</p>
<ul class="card__meta"><li class="card__fund">${g.fund}</li><li class="card__ref">${g.key}</li></ul></article>`,
    );
  const more = `<div class="wp-block-button"><button id="more" class="wp-element-button">Load more</button></div>
<script>var grantsAjax = {"url":"/wp-admin/admin-ajax.php","nonce":"5be07a41cd"}, paged = 1;
document.getElementById('more').addEventListener('click', async function () {
  this.disabled = true;
  const body = new URLSearchParams({ action: 'more_grants', nonce: grantsAjax.nonce, paged: ++paged });
  const { data } = await (await fetch(grantsAjax.url, { method: 'POST', body })).json();
  document.querySelector('.grant-grid').insertAdjacentHTML('beforeend', data.html);
  this.disabled = false;
  if (!data.more) this.remove();
});</script>`;
  return {
    look: {
      name: 'The Wenholt Foundation',
      nav: ['About', 'Apply', 'Grants made', 'Stories'],
      footer: ['Privacy', 'Jobs'],
      header: '<form role="search" action="/"><input type="search" name="s" aria-label="Search the site"></form>',
    },
    start: '/grants-made/',
    records: all.map((g) => ({ key: g.key, values: { name: g.name, sum: g.sum, fund: g.fund } })),
    routes: {
      '/': (q) => ('s' in q ? '<h1>Nothing found</h1>' : '<h1>Welcome</h1><a href="/grants-made/">Grants made</a>'),
      '/grants-made/': () => `<div class="entry-content"><h1>Grants made</h1><div class="grant-grid">
${cards(h.plain ? all : all.slice(0, 12)).join('')}</div>${h.plain ? '' : more}</div>`,
      '/wp-admin/admin-ajax.php': (_, { form }) => {
        if (form.action !== 'more_grants' || form.nonce !== '5be07a41cd') return { status: 403, body: '-1' };
        const end = Number(form.paged) * 12;
        const html = cards(all.slice(end - 12, end)).join('');
        return h.json({ success: true, data: { html, more: end < all.length } });
      },
    },
  };
};
