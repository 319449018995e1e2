// Recalls are drawn by script, and more come when the foot of the list is scrolled into view. Each answer names a
// cursor for the next. There is no button and no total. The user expects every recall.
export default (h) => {
  const r = h.random(1309);
  const all = h.times(128, () => ({
    number: `RC-${r.serial()}`,
    product: `${r.place()} ${r.pick(['kettle', 'cot', 'ladder', 'charger'])}`,
    hazard: r.pick(['Fire', 'Choking', 'Falls', 'Electric shock']),
    maker: r.firm(),
  }));
  const cursor = (one) => Buffer.from(`recall:${one.number}`).toString('base64url');
  const page = `<h1>Product recalls</h1><div id="feed" role="feed"></div><div id="end">Loading…</div><script>
let after = '', busy = false;
const end = document.getElementById('end');
const watcher = new IntersectionObserver(async ([seen]) => {
  if (!seen.isIntersecting || busy) return;
  busy = true;
  const { data, meta } = await (await fetch('/api/recalls' + (after && '?after=' + after))).json();
  document.getElementById('feed').insertAdjacentHTML('beforeend', data.map((one) =>
    '<article class="rounded border p-4"><h2>' + one.product + '</h2><p class="text-sm">' + one.number + '</p>' +
    '<p>Maker: <b>' + one.maker + '</b></p><p>Hazard: <b>' + one.hazard + '</b></p></article>').join(''));
  after = meta.endCursor;
  busy = false;
  watcher.unobserve(end);
  if (meta.hasMore) watcher.observe(end); else end.remove();
});
watcher.observe(end);
</script>`;
  return {
    look: { name: 'Safe Goods Agency', nav: ['Recalls', 'Report', 'For business'], footer: ['Privacy', 'Contact'] },
    records: all.map(({ number, ...values }) => ({ key: number, values })),
    routes: {
      '/': () => page,
      '/api/recalls': (q) => {
        const from = all.findIndex((one) => cursor(one) === q.after) + 1;
        const data = all.slice(from, h.plain ? all.length : from + 15);
        const endCursor = data.length > 0 ? cursor(data.at(-1)) : null;
        return h.json({ data, meta: { endCursor, hasMore: from + data.length < all.length } });
      },
    },
  };
};
