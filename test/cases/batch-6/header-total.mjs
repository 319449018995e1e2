// A list drawn by script reads a bare JSON array. The number of pages is only in a header of the answer, and a page
// past the end is an error. Every notice should be a row.
export default (h) => {
  const r = h.random(6012);
  const all = h.times(74, () => ({
    id: r.serial(),
    title: { rendered: `Closure of ${r.place()} Road` },
    acf: { ref: `TN-${r.serial()}`, applicant: r.firm() },
  }));
  const size = h.plain ? all.length : 10;
  const pages = Math.ceil(all.length / size);
  const page = `<h1>Traffic notices</h1><div id="posts"></div><button id="onward">Older notices</button><script>
    async function show(number) {
      const reply = await fetch('/wp-json/wp/v2/notice?page=' + number);
      posts.innerHTML = (await reply.json()).map((e) => '<article><h2>' + e.title.rendered + '</h2><p>' + e.acf.ref +
        '</p><p>' + e.acf.applicant + '</p></article>').join('');
      onward.disabled = number >= Number(reply.headers.get('X-WP-TotalPages'));
      onward.onclick = () => show(number + 1);
    }
    show(1);
    </script>`;
  return {
    look: { name: 'Dunmere Highways', nav: ['Roadworks', 'Parking'], footer: ['Cookies'] },
    records: all.map((e) => ({ key: e.acf.ref, values: { title: e.title.rendered, applicant: e.acf.applicant } })),
    routes: {
      '/': () => page,
      '/wp-json/wp/v2/notice': (q) => {
        const at = Number(q.page ?? 1);
        if (!(at >= 1 && at <= pages)) return { ...h.json({ code: 'rest_post_invalid_page_number' }), status: 400 };
        return {
          headers: { 'content-type': 'application/json', 'x-wp-totalpages': pages },
          body: JSON.stringify(all.slice((at - 1) * size, at * size)),
        };
      },
    },
  };
};
