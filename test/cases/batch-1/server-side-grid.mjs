// A grid of lobbyists is filled by script from an endpoint that takes draw, start and length, and gives arrays of cells
// with markup in them. It gives at most 25 rows, whatever length is asked for. Every lobbyist should be a row.
export default (h) => {
  const r = h.random(1012);
  const all = h.times(138, () => ({
    key: `L-${r.serial()}`,
    name: `${r.place()}, ${r.pick(['Ada', 'Boris', 'Celia', 'Dev', 'Enid'])}`,
    employer: r.firm(),
    status: r.pick(['Registered', 'Terminated']),
  }));
  const page = `<h1>Registered lobbyists</h1><div class="dataTables_wrapper"><table id="grid" class="dataTable">
    <thead><tr><th>ID</th><th>Lobbyist</th><th>Employer</th><th>Status</th></tr></thead><tbody></tbody></table>
    <div class="dataTables_info" id="info"></div><div class="dataTables_paginate">
    <a class="paginate_button previous" id="back" tabindex="0">Previous</a>
    <a class="paginate_button next" id="forth" tabindex="0">Next</a></div></div>
    <script>
    let draw = 0, start = 0, total = 0;
    async function show(from) {
      const body = new URLSearchParams({ draw: ++draw, start: from, length: 10, 'search[value]': '' });
      const reply = await (await fetch('/lobbyists/data', { method: 'POST', body })).json();
      [start, total] = [from, reply.recordsFiltered];
      grid.tBodies[0].innerHTML = reply.data.map((cells) => '<tr><td>' + cells.join('<td>')).join('');
      info.textContent = 'Showing ' + (from + 1) + ' to ' + (from + reply.data.length) + ' of ' + total + ' entries';
      forth.classList.toggle('disabled', from + 10 >= total);
    }
    forth.onclick = () => start + 10 < total && show(start + 10);
    back.onclick = () => start > 0 && show(start - 10);
    show(0);
    </script>`;
  return {
    look: { name: 'Ethics Commission', nav: ['Campaign finance', 'Lobbying', 'Opinions'], footer: ['Contact'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    never: ['span class', 'a href'],
    routes: {
      '/': () => page,
      '/lobbyists/data': (_, { form: f }) => {
        const hits = all.filter((e) => h.has(e.name + e.employer, f['search[value]']));
        const [start, length] = [Number(f.start) || 0, f.length > 0 ? Number(f.length) : 10];
        const data = hits
          .slice(start, start + (h.plain ? length : Math.min(length, 25)))
          .map((e) => [e.key, h.link(e.key, e.name), e.employer, `<span class="label">${e.status}</span>`]);
        return h.json({ draw: Number(f.draw), recordsTotal: all.length, recordsFiltered: hits.length, data });
      },
    },
  };
};
