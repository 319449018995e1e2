// A Brazilian gazette shows one month at a time. The list of months holds only those of the year on show: three for
// the newest year. Choosing another year reloads the page with that year's months. The user expects every edition.
export default (h) => {
  const r = h.random(1604);
  const names = 'Janeiro Fevereiro Março Abril Maio Junho Julho Agosto Setembro Outubro Novembro Dezembro'.split(' ');
  const all = h
    .times(150, () => ({
      key: `DOM-${r.serial()}`,
      date: r.day('2023-05-01', '2025-03-28'),
      kind: r.pick(['Ordinária', 'Extra']),
      pages: `${r.int(4, 90)} páginas`,
    }))
    .sort(h.newestFirst);
  const shown = (x) => x.date.split('-').reverse().join('/');
  const page = (q) => {
    const year = ['2023', '2024'].includes(q.ano) ? q.ano : '2025';
    const own = all.filter((x) => x.date.startsWith(year));
    const months = h.plain ? h.times(12, (i) => i + 1) : [...new Set(own.map((x) => +x.date.slice(5, 7)))].reverse();
    const month = months.includes(+q.mes) ? +q.mes : months[0];
    const rows = own
      .filter((x) => +x.date.slice(5, 7) === month)
      .map((x) => h.tr([x.key, shown(x), x.kind, x.pages, h.link(x.key, 'Visualizar')]));
    return `<ol class="breadcrumb"><li>Início</li><li>Diário Oficial</li></ol><h1>Edições anteriores</h1>${h.form(
      '/',
      [
        h.select('Ano', 'ano', [2025, 2024, 2023], year).replace('<select', '<select onchange="this.form.submit()"'),
        h.select(
          'Mês',
          'mes',
          months.map((m) => [m, names[m - 1]]),
          month,
        ),
      ],
      'Consultar',
    )}${rows.length ? h.table(['Edição', 'Data', 'Tipo', 'Tamanho', ''], rows) : 'Nenhuma edição.'}`;
  };
  return {
    look: { name: 'Prefeitura de Vale Sereno', lang: 'pt-BR', nav: ['Serviços', 'Ouvidoria'], footer: ['LGPD'] },
    records: all.map((x) => ({ key: x.key, values: { date: shown(x), kind: x.kind } })),
    routes: { '/': page },
  };
};
