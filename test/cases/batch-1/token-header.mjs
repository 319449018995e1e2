// A business search drawn by script. It posts JSON, with a token from the page's meta tag in a header, and the server
// answers 403 without it. Nothing is listed until Search is pressed. Every entity should be a row.
export default (h) => {
  const r = h.random(1008);
  const all = h.times(112, () => ({
    fileNumber: `E${r.serial()}`,
    entityName: r.firm(),
    standing: r.pick(['Good standing', 'Delinquent', 'Dissolved']),
    agentCity: r.place(),
  }));
  const token = 'b41f7c09e25d4a6a93c8';
  const page = `<h1>Business entity search</h1>
    <div class="search"><input id="term" aria-label="Entity name" placeholder="Entity name (optional)">
    <button id="find" type="button">Search</button></div><div id="results"></div>
    <script>
    async function load(pageNumber) {
      const token = document.querySelector('meta[name=csrf-token]').content;
      const reply = await fetch('/api/Records/search', {
        method: 'POST',
        headers: { 'Content-Type': 'application/json', 'X-CSRF-Token': token },
        body: JSON.stringify({ criteria: { name: term.value }, paging: { pageNumber, pageSize: 20 } }),
      });
      const { items, totalCount } = (await reply.json()).result;
      results.innerHTML = '<p>Results: ' + totalCount + '</p><table><thead><tr><th>File no.<th>Entity<th>Standing' +
        '<th>Agent city<tbody>' + items.map((e) => '<tr><td>' + Object.values(e).join('<td>')).join('') +
        '</table><button id="onward" aria-label="Next page">›</button>';
      const onward = document.getElementById('onward');
      onward.disabled = pageNumber * 20 >= totalCount;
      onward.onclick = () => load(pageNumber + 1);
    }
    document.getElementById('find').onclick = () => load(1);
    </script>`;
  return {
    look: {
      name: 'Secretary of State',
      nav: ['Elections', 'Business', 'Notaries'],
      footer: ['Privacy', 'Contact'],
      head: `<meta charset="utf-8"><meta name="csrf-token" content="${token}">`,
    },
    records: all.map(({ fileNumber: key, ...values }) => ({ key, values })),
    routes: {
      '/': () => page,
      '/api/Records/search': (_, { headers, body }) => {
        if (!h.plain && headers['x-csrf-token'] !== token) return { ...h.json({ error: 'Forbidden' }), status: 403 };
        try {
          const { criteria, paging } = JSON.parse(body);
          const hits = all.filter((e) => h.has(e.entityName, criteria.name));
          const size = Math.min(paging.pageSize, 50);
          const items = hits.slice((paging.pageNumber - 1) * size, paging.pageNumber * size);
          return h.json({ ok: true, result: { totalCount: hits.length, items } });
        } catch {
          return { ...h.json({ error: 'Bad request' }), status: 400 };
        }
      },
    },
  };
};
