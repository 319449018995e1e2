// A page of warnings was typed in an editor: a heading for each firm, then two or three paragraphs, with nothing
// around them. An introduction and a closing section have the same tags. Each firm should be a row, and nothing else.
export default (h) => {
  const r = h.random(4015);
  const all = h.times(48, () => ({
    key: `W${r.serial()}`,
    firm: r.firm(),
    date: h.longDate(r.day('2023-01-01', '2025-11-01')),
    why: `The firm offers ${r.pick(['loans', 'bonds', 'pension advice'])} from ${r.place()} without a licence.`,
    note: r.next() < 0.3 ? [`It also trades as ${r.place()} Capital.`] : [],
  }));
  const entry = (e) => `<h3>${e.firm}</h3><p><em>Warning ${e.key}, issued ${e.date}</em></p><p>${e.why}</p>
    ${e.note.map((text) => `<p>${text}</p>`).join('')}`;
  return {
    look: { name: 'Financial Services Commission', nav: ['Consumers', 'Licensees'], footer: ['Legal'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': () => `<div class="rich-text"><h1>Public warnings</h1><p>Do not deal with the firms named here.</p>
        ${all.map((e) => (h.plain ? `<div class="warning">${entry(e)}</div>` : entry(e))).join('')}
        <h2>If you have lost money</h2><p>Tell your bank at once, and then write to us.</p></div>`,
    },
  };
};
