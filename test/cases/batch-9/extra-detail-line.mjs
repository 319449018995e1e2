// A charity's own page gives its facts as paragraphs with bold labels. Some have a "Formerly" line first, which moves
// the rest down. The user expects each fact in its own column.
export default (h) => {
  const r = h.random(9154);
  const look = {
    name: 'Charity Register',
    nav: ['Home', 'Services', 'Registers', 'About us'],
    footer: ['Privacy', 'Accessibility', 'Contact'],
  };
  const all = h.times(48, (i) => ({
    key: `CH${r.serial()}`,
    name: `${r.place()} Relief Fund`,
    former: !h.plain && i % 4 === 2 ? `${r.place()} Poor Trust` : '',
    chair: `${r.pick(['Ida', 'Omar', 'Ruth'])} ${r.place()}`,
    income: `£${r.int(10, 900)},${r.int(100, 999)}`,
  }));
  const fact = (label, value) => (value ? `<p><strong>${label}:</strong> ${value}</p>` : '');
  const detail = (q) => {
    const x = all.find(({ key }) => key === q.no);
    if (!x) return { status: 404 };
    return `<h1>${x.name}</h1><div class="facts">${fact('Formerly', x.former)}${fact('Number', x.key)}
  ${fact('Chair', x.chair)}${fact('Income', x.income)}</div><a href="/">Back to the list</a>`;
  };
  const rows = all.map((x) => h.tr([x.key, `<a href="/charity?no=${x.key}">${x.name}</a>`]));
  const routes = {
    '/': () => `<h1>Registered charities</h1>${h.table(['Number', 'Charity'], rows)}`,
    '/charity': detail,
  };
  return {
    look,
    records: all.map((x) => ({ key: x.key, values: { name: x.name, chair: x.chair, income: x.income } })),
    routes,
    args: ['--details'],
  };
};
