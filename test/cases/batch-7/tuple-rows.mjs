// A list drawn by script gets its column names once and its rows as bare arrays, in which the status is a number that
// a table in the same answer explains. The user expects the words that the page shows.
export default (h) => {
  const r = h.random(7012);
  const states = ['Authorised', 'Suspended', 'Withdrawn'];
  const all = h.times(88, () => [`FR-${r.serial()}`, r.firm(), r.int(0, 2)]);
  const page = `<h1>Payment firms</h1><div id="grid"></div><button id="onward">Next</button><script>
    async function show(skip) {
      const { columns, rows, lookups, count } = await (await fetch('/api/firms?skip=' + skip)).json();
      grid.innerHTML = '<table><tr><th>' + columns.join('<th>') + rows.map(([ref, name, state]) =>
        '<tr><td>' + ref + '<td>' + name + '<td>' + (lookups.Status[state] ?? state)).join('') +
        '</table><p>' + count + ' firms</p>';
      onward.disabled = skip + 25 >= count;
      onward.onclick = () => show(skip + 25);
    }
    show(0);
    </script>`;
  const worded = all.map(([key, name, state]) => [key, name, states[state]]);
  return {
    look: { name: 'Monetary Authority', nav: ['Supervision', 'Warnings'], footer: ['Legal'] },
    records: worded.map(([key, name, state]) => ({ key, values: { name, state } })),
    routes: {
      '/': () => page,
      '/api/firms': (q) =>
        h.json({
          columns: ['Reference', 'Firm', 'Status'],
          rows: (h.plain ? worded : all).slice(Number(q.skip) || 0).slice(0, 25),
          lookups: { Status: states },
          count: all.length,
        }),
    },
  };
};
