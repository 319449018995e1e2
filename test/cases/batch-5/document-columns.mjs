// Each meeting has up to three documents, as links that share one cell: the agenda, the minutes and a recording. Any
// may be missing, and a cancelled meeting has a word there instead. Each row should keep all that its cell says.
export default (h) => {
  const r = h.random(5018);
  const all = h
    .times(75, () => {
      const papers = ['Agenda', 'Approved minutes', 'Recording'].filter(() => h.plain || r.next() < 0.7);
      const cancelled = !h.plain && r.next() < 0.12;
      return {
        key: `M-${r.serial()}`,
        body: r.pick(['Zoning Board', 'Parks Commission', 'City Council']),
        date: r.day('2024-01-01', '2025-11-01'),
        papers: cancelled ? ['Cancelled'] : papers,
      };
    })
    .sort(h.newestFirst);
  const paper = (e, text) =>
    text === 'Cancelled' ? `<em>${text}</em>` : `<a href="/paper?meeting=${e.key}&amp;kind=${text.length}">${text}</a>`;
  return {
    look: { name: 'Agenda Center', nav: ['Boards', 'Notify me'], footer: ['Accessibility'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': (q) => {
        const p = h.paged(all, q, { path: '/', size: 25 });
        const rows = p.items.map((e) =>
          h.tr([e.date, e.body, e.key, e.papers.map((text) => paper(e, text)).join(' | ')]),
        );
        return `<h1>Past meetings</h1>${h.table(['Date', 'Body', 'File', 'Documents'], rows)}${p.pager}`;
      },
      '/paper': () => ({ headers: { 'content-type': 'text/plain' }, body: 'The meeting was called to order.' }),
    },
  };
};
