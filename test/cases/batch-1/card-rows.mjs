// Charities are cards, three to a Bootstrap row, and on each page one place in the grid is taken by a card that asks
// for donations. Each charity should be a row: not each line of three, and not the appeal.
export default (h) => {
  const r = h.random(1015);
  const all = h.times(79, () => ({
    key: `CH${r.serial()}`,
    name: `${r.place()} ${r.pick(['Food Bank', 'Youth Trust', 'Hospice Friends'])}`,
    cause: r.pick(['Relief of poverty', 'Education', 'Health', 'Arts']),
    income: `£${r.int(11, 940)},${r.int(100, 999)}`,
  }));
  const card = (inner) =>
    `<div class="col-md-4"><div class="card h-100"><div class="card-body">${inner}</div></div></div>`;
  const charity = (e) =>
    card(`<h5 class="card-title">${e.name}</h5><h6 class="card-subtitle">No. ${e.key}</h6>
    <p class="card-text">${e.cause}</p><p class="card-text"><strong>Income</strong> ${e.income}</p>
    <a class="btn" href="/record/${e.key}">View charity</a>`);
  const appeal = card(`<h5 class="card-title">Support this directory</h5>
    <p class="card-text">We rely on gifts to keep it free.</p><a class="btn" href="/section/2">How to give</a>`);
  return {
    look: { name: 'County Giving Directory', nav: ['About', 'Give', 'Volunteer'], footer: ['Privacy'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': (q) => {
        const p = h.paged(all, q, { path: '/', size: 11 });
        const cards = p.items.map(charity);
        if (!h.plain) cards.splice(4, 0, appeal);
        const lines = h.times(Math.ceil(cards.length / 3), (i) => cards.slice(i * 3, i * 3 + 3).join(''));
        return `<h1>Local charities</h1><p class="lead">${all.length} charities</p><div class="container">
          ${lines.map((line) => `<div class="row mb-3">${line}</div>`).join('')}</div>${p.pager}`;
      },
    },
  };
};
