// A Brazilian table is drawn from a map server's query, whose rows are features with attributes. An answer holds at
// most forty, and a flag that says there are more, which "Próximos" asks for by offset. Every dam should be a row.
export default (h) => {
  const r = h.random(5012);
  const all = h.times(137, (i) => ({
    OBJECTID: i + 1,
    CODIGO: `BR${r.serial()}`,
    NOME: [r.pick(['Açude', 'Barragem']), r.pick(['Poço Fundo', 'Jatobá', 'Riachão', 'Boa Água'])].join(' '),
    RISCO: r.pick(['Baixo', 'Médio', 'Alto']),
  }));
  const page = `<h1>Cadastro de barragens</h1><table><thead><tr><th>Código<th>Nome<th>Risco<tbody id="linhas"></table>
    <button id="mais">Próximos</button><script>
    async function show(offset) {
      const query = new URLSearchParams({ where: '1=1', outFields: '*', resultOffset: offset, f: 'json' });
      const reply = await (await fetch('/rest/services/Barragens/FeatureServer/0/query?' + query)).json();
      linhas.innerHTML = reply.features.map(({ attributes: a }) =>
        '<tr><td>' + a.CODIGO + '<td>' + a.NOME + '<td>' + a.RISCO).join('');
      mais.disabled = !reply.exceededTransferLimit;
      mais.onclick = () => show(offset + reply.features.length);
    }
    show(0);
    </script>`;
  return {
    look: { lang: 'pt-BR', name: 'Agência de Águas do Sertão', nav: ['Outorgas', 'Mapas'], footer: ['Fale conosco'] },
    records: all.map((e) => ({ key: e.CODIGO, values: { name: e.NOME, risk: e.RISCO } })),
    routes: {
      '/': () => page,
      '/rest/services/Barragens/FeatureServer/0/query': (q) => {
        const from = Number(q.resultOffset) || 0;
        const to = h.plain ? all.length : from + 40;
        return h.json({
          fields: Object.keys(all[0]).map((name) => ({ name, alias: name.toLowerCase() })),
          features: all
            .slice(from, to)
            .map((attributes) => ({ attributes, geometry: { x: -38 - attributes.OBJECTID / 100, y: -7.5 } })),
          ...(to < all.length && { exceededTransferLimit: true }),
        });
      },
    },
  };
};
