// The page comes with ten mediators drawn and all of them in a JSON script, beside a longer list of towns. A script
// turns the pages without any request. The user expects every mediator, and no town as a row.
export default (h) => {
  const r = h.random(1713);
  const all = h.times(86, () => ({
    number: `MED-${r.serial()}`,
    name: `${r.pick(['Ansa', 'Brel', 'Corin', 'Dessa'])} ${r.place()}`,
    practice: r.pick(['Family', 'Commercial', 'Workplace']),
    town: r.place(),
  }));
  const towns = h.times(140, (id) => ({ id, label: r.place(), region: r.pick(['North', 'South']), sort: id * 10 }));
  const state = JSON.stringify({ props: { pageProps: { layout: { towns }, panel: { members: all } } }, page: '/' });
  const rows = (h.plain ? all : all.slice(0, 10)).map((x) => h.tr(Object.values(x)));
  const pager = `<nav aria-label="pagination"><button id="back" disabled>Previous</button> <span id="at">1</span>
<button id="on">Next</button></nav><script id="__NEXT_DATA__" type="application/json">${state}</script>
<script src="/static/panel.js"></script>`;
  const script = `const at = (id) => document.getElementById(id);
const { members } = JSON.parse(at('__NEXT_DATA__').textContent).props.pageProps.panel;
let page = 0;
const turn = (by) => () => {
  page += by;
  document.querySelector('tbody').innerHTML = members.slice(page * 10, page * 10 + 10)
    .map((x) => '<tr><td>' + Object.values(x).join('<td>')).join('');
  at('at').textContent = page + 1;
  at('back').disabled = page === 0;
  at('on').disabled = page * 10 + 10 >= members.length;
};
at('back').onclick = turn(-1);
at('on').onclick = turn(1);`;
  return {
    look: { name: 'Gilstead Mediation Council', nav: ['About mediation', 'Standards'], footer: ['Privacy', 'Join'] },
    records: all.map(({ number, ...values }) => ({ key: number, values })),
    routes: {
      '/': () => `<div id="__next"><h1>Accredited mediators</h1>
${h.table(['Number', 'Name', 'Practice', 'Town'], rows, ' class="css-1x9k2"')}${h.plain ? '' : pager}</div>`,
      '/static/panel.js': () => ({ headers: { 'content-type': 'text/javascript' }, body: script }),
    },
  };
};
