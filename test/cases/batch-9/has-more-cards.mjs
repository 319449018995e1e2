// Script draws twelve cards at a time from an answer that has no total, only a flag for more. A button adds the next
// twelve. The user expects every notice.
export default (h) => {
  const r = h.random(9112);
  const look = {
    name: 'Insolvency Notices',
    nav: ['Home', 'Services', 'Registers', 'About us'],
    footer: ['Privacy', 'Accessibility', 'Contact'],
  };
  const all = h.times(101, () => ({
    key: `N-${r.serial()}`,
    company: r.firm(),
    kind: r.pick(['Winding-up order', 'Creditors meeting', 'Final dividend']),
  }));
  const size = h.plain ? all.length : 12;
  const page = `<h1>Latest notices</h1><div id="feed"></div><button id="more" hidden>See further notices</button>
<script>
const feed = document.getElementById('feed');
const more = document.getElementById('more');
async function load() {
  more.hidden = true;
  const { result } = await (await fetch('/api/notices?skip=' + feed.children.length)).json();
  for (const x of result.notices) {
    feed.insertAdjacentHTML('beforeend', '<section><h3>' + x.company + '</h3><p>' + x.kind +
      '</p><small>' + x.key + '</small></section>');
  }
  more.hidden = !result.hasMore;
}
more.onclick = load;
load();
</script>`;
  const notices = (q) => {
    const skip = Number(q.skip) || 0;
    return h.json({ ok: true, result: { notices: all.slice(skip, skip + size), hasMore: skip + size < all.length } });
  };
  const routes = { '/': () => page, '/api/notices': notices };
  return { look, records: all.map((x) => ({ key: x.key, values: { company: x.company, kind: x.kind } })), routes };
};
