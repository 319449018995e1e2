// Each business's hygiene rating is only a picture, whose alternative text says it. Those not yet inspected have words
// there instead. A logo with its own alternative text stands before each name. Each row should have its rating.
export default (h) => {
  const r = h.random(4023);
  const ratings = ['Very good', 'Generally satisfactory', 'Improvement necessary', 'Awaiting inspection'];
  const all = h.times(82, () => ({
    key: `FH${r.serial()}`,
    name: `${r.place()} ${r.pick(['Kitchen', 'Chippy', 'Deli'])}`,
    street: `${r.int(1, 99)} ${r.place()} Row`,
    rating: r.pick(ratings),
  }));
  const rating = (text) =>
    h.plain || text === ratings[3] ? text : `<img src="/img/fh${ratings.indexOf(text)}.svg" alt="${text}">`;
  const item = (e) => `<div class="media"><img src="/img/shop.svg" alt="Business logo"><div class="media-body">
    <h4>${h.link(e.key, e.name)}</h4><address>${e.street}</address><small>${e.key}</small></div>
    <div class="score">${rating(e.rating)}</div></div>`;
  const page = (q) => {
    const p = h.paged(all, q, { path: '/' });
    return `<h1>Food hygiene ratings</h1><p>${all.length} businesses</p>${p.items.map(item).join('')}${p.pager}`;
  };
  return {
    look: { name: 'Eat Safe', nav: ['About ratings', 'For businesses'], footer: ['Open data'] },
    records: all.map(({ key, name, street, rating: text }) => ({ key, values: { name, street, rating: [text] } })),
    routes: { '/': page },
  };
};
