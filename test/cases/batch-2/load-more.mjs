// The first twelve recalls are in the page. A "Show more" button fetches JSON that holds the markup of the next
// twelve, and goes away after the last. There is no total. Every recall should be a row.
export default (h) => {
  const r = h.random(2012);
  const all = h.times(89, () => ({
    key: `RC${r.serial()}`,
    product: `${r.place()} ${r.pick(['kettle', 'cot', 'charger', 'ladder'])}`,
    maker: r.firm(),
    hazard: r.pick(['Fire', 'Fall', 'Choking', 'Shock']),
  }));
  const tiles = (some) =>
    some
      .map(
        (e) => `<li class="tile"><h3>${h.link(e.key, e.product)}</h3>
    <p class="tile__maker">${e.maker}</p><p class="tile__hazard">${e.hazard}</p><p class="tile__id">${e.key}</p></li>`,
      )
      .join('');
  const button = `<button type="button" class="js-more" data-offset="12">Show more</button><script>
    const more = document.querySelector('.js-more');
    more.addEventListener('click', async () => {
      const body = new URLSearchParams({ action: 'more_recalls', offset: more.dataset.offset });
      const { data } = await (await fetch('/wp-admin/admin-ajax.php', { method: 'POST', body })).json();
      document.querySelector('.tiles').insertAdjacentHTML('beforeend', data.html);
      more.dataset.offset = Number(more.dataset.offset) + 12;
      if (!data.more) more.remove();
    });</script>`;
  return {
    look: { name: 'Product Safety Office', nav: ['Report a product', 'Business'], footer: ['Cookies'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': () => `<h1>Recalls</h1><ul class="tiles">${tiles(h.plain ? all : all.slice(0, 12))}</ul>
        ${h.plain ? '' : button}`,
      '/wp-admin/admin-ajax.php': (_, { form }) => {
        if (form.action !== 'more_recalls') return { status: 400, body: '0' };
        const from = Number(form.offset) || 0;
        return h.json({
          success: true,
          data: { html: tiles(all.slice(from, from + 12)), more: from + 12 < all.length },
        });
      },
    },
  };
};
