// A search of grants is drawn by script from a GraphQL endpoint, with edges, nodes and a cursor. It gives at most
// twenty at a time and no total. Every grant should be a row.
export default (h) => {
  const r = h.random(3008);
  const all = h.times(91, () => ({
    reference: `GR-${r.serial()}`,
    recipient: { name: r.firm(), town: r.place() },
    programme: r.pick(['Skills', 'Export', 'Energy']),
  }));
  const page = `<h1>Grants awarded</h1><form id="ask"><input name="term" type="search" aria-label="Recipient">
    <button>Search</button></form><div id="list"></div><button id="onward" hidden>Next page</button><script>
    const query = 'query Grants($term: String, $first: Int, $after: String) {' +
      ' grants(term: $term, first: $first, after: $after) { pageInfo { hasNextPage endCursor }' +
      ' edges { node { reference programme recipient { name town } } } } }';
    async function show(after) {
      const variables = { term: ask.term.value, first: 20, after };
      const sent = { method: 'POST', headers: { 'content-type': 'application/json' } };
      const reply = await fetch('/graphql', { ...sent, body: JSON.stringify({ query, variables }) });
      const { edges, pageInfo } = (await reply.json()).data.grants;
      list.innerHTML = edges.map(({ node }) => '<div class="css-1x9q"><h3>' + node.recipient.name + '</h3><p>' +
        node.recipient.town + '</p><span>' + node.programme + '</span> <code>' + node.reference + '</code></div>'
      ).join('') || 'No grants';
      onward.hidden = !pageInfo.hasNextPage;
      onward.onclick = () => show(pageInfo.endCursor);
    }
    ask.onsubmit = (event) => { event.preventDefault(); show(null); };
    </script>`;
  return {
    look: { name: 'Enterprise Fund', nav: ['Apply', 'Stories'], footer: ['Privacy'] },
    records: all.map((e) => ({ key: e.reference, values: { ...e.recipient, programme: e.programme } })),
    routes: {
      '/': () => page,
      '/graphql': (_, { body }) => {
        try {
          const { term, first, after } = JSON.parse(body).variables;
          const hits = all.filter((e) => h.has(e.recipient.name, term));
          const from = after ? Number(atob(after).replace('cursor:', '')) : 0;
          const to = from + (h.plain ? all.length : Math.min(first, 20));
          const pageInfo = { hasNextPage: to < hits.length, endCursor: btoa(`cursor:${to}`) };
          return h.json({ data: { grants: { pageInfo, edges: hits.slice(from, to).map((node) => ({ node })) } } });
        } catch {
          return { ...h.json({ errors: [{ message: 'Invalid request' }] }), status: 400 };
        }
      },
    },
  };
};
