// A search drawn by script takes two requests: the first posts the criteria and gets a ticket and a count, and the
// second fetches a page of that ticket's results. Every trade mark should be a row.
export default (h) => {
  const r = h.random(5008);
  const all = h.times(104, () => ({
    number: `TM${r.serial()}`,
    mark: r.place().toUpperCase(),
    owner: r.firm(),
    status: r.pick(['Registered', 'Opposed', 'Lapsed']),
  }));
  const tickets = new Map();
  const page = `<h1>Trade mark search</h1><form id="ask"><label>Word <input name="word"></label>
    <button>Search</button></form><p id="count"></p><ul id="marks"></ul><button id="onward" hidden>Next</button><script>
    async function show(search, page) {
      const { hits } = await (await fetch('/api/results?ticket=' + search.ticket + '&page=' + page)).json();
      count.textContent = search.count + ' trade marks';
      marks.innerHTML = hits.map((m) => '<li><h3>' + m.mark + '</h3><div class="no">' + m.number +
        '</div><div class="owner">' + m.owner + '</div><div class="status">' + m.status + '</div></li>').join('');
      onward.hidden = (page + 1) * 20 >= search.count;
      onward.onclick = () => show(search, page + 1);
    }
    ask.onsubmit = async (event) => {
      event.preventDefault();
      const body = new URLSearchParams(new FormData(ask));
      show(await (await fetch('/api/search', { method: 'POST', body })).json(), 0);
    };
    </script>`;
  return {
    look: { name: 'Intellectual Property Office', nav: ['Patents', 'Trade marks'], footer: ['Terms'] },
    records: all.map(({ number: key, ...values }) => ({ key, values })),
    routes: {
      '/': () => page,
      '/api/search': (_, { form }) => {
        const ticket = h.plain
          ? `w-${encodeURIComponent(form.word ?? '')}`
          : h.times(3, () => r.int(1e7, 9e7).toString(16)).join('-');
        const hits = all.filter((e) => h.has(e.mark, form.word));
        tickets.set(ticket, hits);
        return h.json({ ticket, count: hits.length });
      },
      '/api/results': (q) => {
        const from = (Number(q.page) || 0) * 20;
        const hits = tickets.get(q.ticket)?.slice(from, from + 20);
        return hits ? h.json({ hits }) : { ...h.json({ error: 'Unknown ticket' }), status: 404 };
      },
    },
  };
};
