// The server draws the first twelve laboratories, and puts all of them in a JSON script tag. The "Next" button redraws
// the list from that, with no request. There is no total. Every laboratory should be a row.
export default (h) => {
  const r = h.random(4012);
  const all = h.times(83, () => ({
    code: `LAB${r.serial()}`,
    name: `${r.place()} Testing`,
    scope: r.pick(['Asbestos', 'Water', 'Concrete']),
    city: r.place(),
  }));
  const card = (e) => `<div class="Card_root__k2"><h3>${e.name}</h3><p class="Card_code__9a">${e.code}</p>
    <p class="Card_scope__x1">${e.scope}</p><p class="Card_city__7f">${e.city}</p></div>`;
  const menu = ['About', 'Apply', 'Training'].map((label) => ({ label, external: false }));
  const live = `<button id="back" disabled>Previous</button><button id="forth">Next</button>
    <script id="__NEXT_DATA__" type="application/json">${JSON.stringify({ props: { pageProps: { menu, labs: all } } })}
    </script><script>
    const { labs } = JSON.parse(document.getElementById('__NEXT_DATA__').textContent).props.pageProps;
    const card = ${card.toString()};
    let from = 0;
    function move(by) {
      from += by;
      cards.innerHTML = labs.slice(from, from + 12).map(card).join('');
      back.disabled = from === 0;
      forth.disabled = from + 12 >= labs.length;
    }
    back.onclick = () => move(-12);
    forth.onclick = () => move(12);
    </script>`;
  return {
    look: { name: 'Accreditation Service', nav: menu.map(({ label }) => label), footer: ['Privacy'] },
    records: all.map(({ code: key, ...values }) => ({ key, values })),
    routes: {
      '/': () => `<h1>Accredited laboratories</h1>
        <div id="cards">${all
          .slice(0, h.plain ? all.length : 12)
          .map(card)
          .join('')}</div>${h.plain ? '' : live}`,
    },
  };
};
