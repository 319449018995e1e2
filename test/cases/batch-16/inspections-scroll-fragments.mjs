// The page holds twelve inspection cards. Scrolling to the foot fetches more, as markup wrapped in JSON with a cursor.
// There is no button, page link or total. The user expects every inspection.
export default (h) => {
  const r = h.random(1613);
  const all = h.times(103, () => ({
    key: `FI-${r.serial()}`,
    name: `${r.place()} ${r.pick(['Diner', 'Bakery', 'Grill', 'Deli'])}`,
    date: h.longDate(r.day('2025-01-01', '2025-11-30')),
    result: r.pick(['Pass', 'Conditional pass', 'Closed']),
  }));
  const cards = (list) =>
    list
      .map(
        (x) => `<article class="card" style="min-height:140px"><h3>${x.name}</h3>
<p class="ref">${x.key}</p><p class="date">${x.date}</p><p class="badge">${x.result}</p></article>`,
      )
      .join('');
  const cursor = (at) => (at < all.length ? Buffer.from(all[at].key).toString('hex') : '');
  const script = `<div id="end" data-after="${cursor(12)}" style="height:20px"></div><script>
const end = document.getElementById('end');
const watch = new IntersectionObserver(async ([seen]) => {
  if (!seen.isIntersecting) return;
  watch.unobserve(end);
  const { data } = await (await fetch('/ajax?action=inspections&after=' + end.dataset.after)).json();
  document.getElementById('feed').insertAdjacentHTML('beforeend', data.html);
  end.dataset.after = data.after;
  if (data.after) watch.observe(end);
});
watch.observe(end);
</script>`;
  return {
    look: { name: 'Selness Public Health', nav: ['Clinics', 'Food safety', 'Water'], footer: ['Privacy', 'Contact'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': () => `<h1>Restaurant inspections</h1><div id="feed">${cards(h.plain ? all : all.slice(0, 12))}</div>
${h.plain ? '' : script}`,
      '/ajax': (q) => {
        const at = Math.max(
          0,
          all.findIndex((_, i) => cursor(i) === q.after),
        );
        return h.json({ success: true, data: { html: cards(all.slice(at, at + 12)), after: cursor(at + 12) } });
      },
    },
  };
};
