// The server draws the first ten suppliers. All of them are in a block of JSON in the page, from which a script turns
// the pages with no request and no change of address. The user expects every supplier.
export default (h) => {
  const r = h.random(1313);
  const suppliers = h.times(87, () => ({
    code: `SUP-${r.serial()}`,
    name: r.firm(),
    base: r.place(),
    lot: r.pick(['Catering', 'Grounds', 'Furniture']),
  }));
  const menu = ['Frameworks', 'Suppliers', 'Buyers'].map((title, i) => ({ title, href: `/section/${i + 1}` }));
  const state = { props: { pageProps: { menu, directory: { suppliers } } }, page: '/', buildId: 'u7Kq2' };
  const rows = suppliers.slice(0, h.plain ? 87 : 10).map((s) => h.tr([s.code, s.name, s.base, s.lot]));
  const script = `const list = JSON.parse(document.getElementById('__NEXT_DATA__').text)
  .props.pageProps.directory.suppliers;
const [back, on] = document.querySelectorAll('.Pager_root__x1 button');
let at = 0;
function turn(by) {
  at += by;
  document.querySelector('tbody').innerHTML = list.slice(at * 10, at * 10 + 10)
    .map((s) => '<tr><td>' + [s.code, s.name, s.base, s.lot].join('</td><td>') + '</td></tr>').join('');
  document.querySelector('.Pager_root__x1 span').textContent = 'Page ' + (at + 1) + ' of 9';
  back.disabled = at === 0;
  on.disabled = at === 8;
}
back.onclick = () => turn(-1);
on.onclick = () => turn(1);`;
  const pager = `<div class="Pager_root__x1"><button type="button" disabled>Previous</button> <span>Page 1 of 9</span>
<button type="button">Next</button></div>
<script id="__NEXT_DATA__" type="application/json">${JSON.stringify(state)}</script>
<script src="/_next/static/chunks/page-91af.js" defer></script>`;
  return {
    look: { name: 'Schools Buying Hub', nav: menu.map(({ title }) => title), footer: ['Privacy', 'Accessibility'] },
    records: suppliers.map(({ code, ...values }) => ({ key: code, values })),
    routes: {
      '/': () => `<div id="__next"><h1>Approved suppliers</h1>
${h.table(['Code', 'Supplier', 'Based in', 'Lot'], rows, ' class="Table_root__a9"')}${h.plain ? '' : pager}</div>`,
      '/_next/static/chunks/page-91af.js': () => ({ headers: { 'content-type': 'text/javascript' }, body: script }),
    },
  };
};
