// A Portuguese list of nurseries is rebuilt between harvests: its cards become a table with other headings and links.
// Meanwhile one nursery gains places and three open. The user expects a refresh to list just those four.
export default (h) => {
  const r = h.random(1511);
  const nursery = () => ({
    key: `CR${r.serial()}`,
    values: {
      name: `Creche ${r.pick(['Pinhão', 'Girassol', 'Andorinha', 'Caracol'])} ${r.pick(['Azul', 'Feliz', 'do Vale'])}`,
      parish: r.pick(['Azenha Alta', 'Ribeira Mansa', 'Outeiro Frio']),
      places: `${r.int(18, 70)} vagas`,
    },
  });
  const nurseries = h.times(64, nursery);
  const opening = h.times(3, nursery);
  let relaunched = false;
  const card = ({ key, values }) => `<div class="ficha"><h3>${h.link(key, values.name)}</h3><p><b>Alvará:</b> ${key}</p>
<p><b>Freguesia:</b> ${values.parish}</p><p><b>Lotação:</b> ${values.places}</p></div>`;
  const row = ({ key, values }) =>
    h.tr([key, values.parish, `<a href="/equipamento?n=${key}">${values.name}</a>`, values.places]);
  return {
    look: { lang: 'pt', name: 'Ação Social de Azenha Alta', nav: ['Apoios', 'Notícias'], footer: ['Contactos'] },
    records: structuredClone(nurseries),
    routes: {
      '/': (q) => {
        const p = h.paged(nurseries, q, { path: '/', size: relaunched ? 25 : 12, previous: '«', next: '»' });
        const list = relaunched
          ? h.table(['N.º de licença', 'Localidade', 'Estabelecimento', 'Capacidade'], p.items.map(row))
          : `<div class="fichas">${p.items.map(card).join('')}</div>`;
        return `<h1>Creches licenciadas</h1><p>${nurseries.length} resultados</p>${list}${p.pager}`;
      },
      '/equipamento': (q) => `<h1>${nurseries.find(({ key }) => key === q.n)?.values.name ?? 'Sem registo'}</h1>`,
    },
    then: {
      change() {
        relaunched = !h.plain;
        nurseries[31].values.places = '84 vagas';
        nurseries.push(...opening);
        return nurseries;
      },
      added: opening.map(({ key }) => key),
      changed: [nurseries[31].key],
    },
  };
};
