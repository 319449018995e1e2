// A Brazilian town gazette that shows one month at a time. Year and month are two lists with no "all" choice, and the
// page opens on the latest month. Some months have no edition. The user expects the editions of every month and year.
export default (h) => {
  const r = h.random(1204);
  const months = [
    'Janeiro',
    'Fevereiro',
    'Março',
    'Abril',
    'Maio',
    'Junho',
    'Julho',
    'Agosto',
    'Setembro',
    'Outubro',
    'Novembro',
    'Dezembro',
  ];
  const days = [...h.times(149, () => r.day('2022-05-02', '2025-10-30')), '2025-11-04', '2025-11-11', '2025-11-18']
    .filter((day) => !/^2023-0[12]/.test(day))
    .sort((a, b) => (a < b ? -1 : Number(a > b)));
  const all = days
    .map((day, i) => ({
      key: String(3101 + i),
      day,
      date: day.split('-').reverse().join('/'),
      kind: r.pick(['Ordinária', 'Ordinária', 'Extraordinária', 'Suplemento']),
      pages: `${r.int(2, 64)} páginas`,
    }))
    .reverse();
  const card = (e) => `<div class="col-sm-4"><div class="panel panel-default"><div class="panel-heading">
<h4>Edição nº ${e.key}</h4></div><div class="panel-body"><p class="data">${e.date}</p>
<span class="label label-info">${e.kind}</span><p class="text-muted">${e.pages}</p>
${h.link(e.key, 'Ler edição')}</div></div></div>`;
  const page = (_, { form }) => {
    const { ano = h.plain ? '' : '2025', mes = h.plain ? '' : '11' } = form;
    const any = h.plain ? [['', 'Todos']] : [];
    const numbered = months.map((name, i) => [String(i + 1).padStart(2, '0'), name]);
    const hits = all.filter(
      ({ day }) => (day.slice(0, 4) === ano || (h.plain && !ano)) && (day.slice(5, 7) === mes || (h.plain && !mes)),
    );
    return `<ol class="breadcrumb"><li><a href="/">Início</a><li>Diário Oficial</ol><h1>Diário Oficial do Município</h1>
<form method="post" action="/" class="form-inline well">${h.select('Mês', 'mes', [...any, ...numbered], mes)}
${h.select('Ano', 'ano', [...any, '2025', '2024', '2023', '2022'], ano)}
<button class="btn btn-success">Filtrar</button></form>
<div class="row">${hits.map(card).join('') || '<p class="alert">Não há edições neste período.</p>'}</div>`;
  };
  return {
    look: {
      lang: 'pt-BR',
      name: 'Prefeitura de Ribeirão das Garças Altas',
      nav: ['A cidade', 'Secretarias', 'Transparência', 'Licitações'],
      footer: ['Ouvidoria', 'Acessibilidade', 'Mapa do site'],
    },
    records: all.map(({ key, date, kind, pages }) => ({ key, values: { date, kind, pages } })),
    routes: { '/': page },
  };
};
