// The first form asks only for a board, and its Continue leads to that board's own form of criteria, which may be left
// blank. The register is all of the boards.
export default (h) => {
  const r = h.random(4006);
  const boards = ['Architects', 'Barbers', 'Geologists', 'Opticians'];
  const all = h.times(119, () => ({
    key: `LN${r.serial()}`,
    name: `${r.place()}, ${r.pick(['Ann', 'Raj', 'Tom', 'Zoe'])}`,
    board: r.pick(boards),
    city: r.place(),
  }));
  const first = `<h1>License verification</h1><p>Step 1 of 2</p><form method="post" action="/criteria">
    ${h.select(
      'Board',
      'board',
      boards.map((name, i) => [i + 20, name]),
    )}<input type="submit" value="Continue"></form>`;
  const second = (control) => `<h1>Search criteria</h1><form action="/licensees">${control}
    ${h.box('Name', 'name', {})} ${h.box('City', 'city', {})} <input type="submit" value="Search"></form>`;
  return {
    look: { name: 'Professional Regulation', nav: ['Boards', 'Complaints'], footer: ['Privacy'] },
    records: all.map(({ key, name, city }) => ({ key, values: { name, city } })),
    routes: {
      '/': () =>
        h.plain
          ? second(
              h.select(
                'Board',
                'board',
                boards.map((name, i) => [i + 20, name]),
              ),
            )
          : first,
      '/criteria': (_, { form: f }) =>
        boards[f.board - 20]
          ? second(`<p>Step 2 of 2: ${boards[f.board - 20]}</p><input type="hidden" name="board" value="${f.board}">`)
          : first,
      '/licensees': (q) => {
        if (!boards[q.board - 20]) return first;
        const hits = all.filter(
          (e) => e.board === boards[q.board - 20] && h.has(e.name, q.name) && h.has(e.city, q.city),
        );
        const p = h.paged(hits, q, { path: '/licensees' });
        return `<h1>${hits.length} licensees</h1><a href="/">Start over</a>
          ${h.table(
            ['License', 'Name', 'Board', 'City'],
            p.items.map((e) => h.tr(Object.values(e))),
          )}${p.pager}`;
      },
    },
  };
};
