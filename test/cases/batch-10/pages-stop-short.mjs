// A Spanish list with no filter says that it has 236 entries, but its pages stop after the first 100. The user
// expects those, and to be told that they are not all.
export default (h) => {
  const r = h.random(10091);
  const look = {
    name: 'Registro de Sanciones Ambientales',
    lang: 'es',
    nav: ['Inicio', 'Trámites', 'Transparencia'],
    footer: ['Aviso legal', 'Contacto'],
  };
  const held = h.times(236, () => ({
    key: `SAN-${r.serial()}`,
    firm: `${r.pick(['Minera', 'Pesquera', 'Áridos'])} ${r.place()} S.A.`,
    fine: `${r.int(5, 900)} UTA`,
  }));
  const all = h.plain ? held : held.slice(0, 100);
  const item = (x) => `<li class="list-group-item"><h4>${x.firm}</h4><span class="rol">${h.link(x.key)}</span>
  <span class="badge">${x.fine}</span></li>`;
  const page = (q) => {
    const p = h.paged(all, q, { path: '/', previous: '« Anterior', next: 'Siguiente »' });
    return `<h1>Sanciones firmes</h1><p>Resultados ${p.first} al ${p.last} de un total de ${held.length}</p>
  <ul class="list-group">${p.items.map(item).join('')}</ul>${p.pager}`;
  };
  const routes = { '/': page };
  return {
    look,
    records: all.map((x) => ({ key: x.key, values: { firm: x.firm, fine: x.fine } })),
    routes,
    unreachable: !h.plain,
  };
};
