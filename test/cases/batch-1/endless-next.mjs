// An Italian notice board always offers "Successiva". Past the end, the page number goes on rising and the last page's
// rows come again. There is no total. Each act should be one row, and the harvest should end.
export default (h) => {
  const r = h.random(1010);
  const all = h.times(94, () => ({
    key: `${r.serial()}/2025`,
    type: r.pick(['Determina', 'Delibera di Giunta', 'Ordinanza', 'Avviso']),
    subject: [
      r.pick(['Manutenzione', 'Chiusura', 'Affidamento']),
      r.pick(['via dei Tigli', 'mensa', 'piazza Unità']),
    ].join(' '),
    office: r.pick(['Lavori pubblici', 'Ragioneria', 'Polizia locale']),
  }));
  return {
    look: { lang: 'it', name: 'Comune di Roccafiorita Alta', nav: ['Servizi', 'Novità'], footer: ['Note legali'] },
    budget: 150,
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': (q) => {
        const at = Math.max(1, Number.parseInt(q.pag) || 1);
        const p = h.paged(all, { page: at }, { path: '/', size: 15 });
        const rows = p.items.map((e) => h.tr([e.key, e.type, h.link(e.key, e.subject), e.office]));
        const back = at > 1 ? `<a href="/?pag=${at - 1}">Precedente</a>` : '';
        const next = h.plain && at >= p.pages ? '' : `<a href="/?pag=${at + 1}">Successiva</a>`;
        return `<h1>Albo pretorio</h1>${h.table(['Registro', 'Tipo', 'Oggetto', 'Ufficio'], rows, ' id="albo"')}
          <p class="paginazione">${back} Pagina ${at} ${next}</p>`;
      },
    },
  };
};
