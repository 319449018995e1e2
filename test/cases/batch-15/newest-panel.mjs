// A Spanish register of brands heads every page with its twelve newest, in the same cards as the results below, which
// come eight at a time. The panel ignores the search. The user expects each brand once.
export default (h) => {
  const r = h.random(1522);
  const goods = ['Quesos', 'Vinos', 'Aceites', 'Conservas'];
  const brands = h
    .times(139, () => ({
      key: `MC${r.serial()}`,
      date: r.day('2018-01-01', '2025-11-30'),
      goods: r.pick(goods),
      name: `${r.pick(['Pago', 'Huerta', 'Cumbre', 'Lagar'])} ${r.pick(['del Tordo', 'de la Niebla', 'del Sauce'])}`,
    }))
    .sort(h.newestFirst);
  const byName = brands.toSorted((a, b) => a.name.localeCompare(b.name));
  const cards = (list) =>
    `<div class="tarjetas">${list
      .map(
        (brand) => `<article class="tarjeta">
<h3>${h.link(brand.key, brand.name)}</h3><p>Expediente: ${brand.key}</p><p>Producto: ${brand.goods}</p>
<time>${brand.date}</time></article>`,
      )
      .join('')}</div>`;
  const screen = (q) => {
    const found = byName.filter((brand) => h.has(brand.goods, q.producto));
    const p = h.paged(found, q, { path: '/', size: 8, previous: 'Anterior', next: 'Siguiente' });
    return `<h1>Marcas de calidad</h1>${h.plain ? '' : `<div><h2>Últimas altas</h2>${cards(brands.slice(0, 12))}</div>`}
<div><h2>Buscador</h2>
${h.form('/', [h.select('Producto', 'producto', [['', 'Todos'], ...goods], q.producto)], 'Buscar')}
<p>${found.length} marcas</p>${cards(p.items)}${p.pager}</div>`;
  };
  return {
    look: { lang: 'es', name: 'Consejo Alimentario del Tordo', nav: ['Ferias', 'Prensa'], footer: ['Aviso legal'] },
    records: brands.map((brand) => ({ key: brand.key, values: { name: brand.name, goods: brand.goods } })),
    routes: { '/': screen },
  };
};
