// An Italian notice board whose search needs at least one kind of act ticked. None is ticked at first, and the boxes
// share one name. The user expects the acts of every kind.
export default (h) => {
  const r = h.random(1107);
  const kinds = ['Delibera di Giunta', 'Determina', 'Ordinanza', 'Decreto sindacale'];
  const topics = ['Manutenzione del verde', 'Chiusura al traffico', 'Acquisto di arredi', 'Servizio mensa'];
  const all = h.times(138, () => ({
    key: `2025/${r.serial()}`,
    kind: r.int(0, 3),
    subject: `${r.pick(topics)} in località ${r.place()}`,
    date: r.day('2025-01-01', '2025-11-30').split('-').reverse().join('/'),
  }));
  const form = (q, ticked = []) => `<h1>Archivio degli atti</h1><form action="/atti" class="it-form">
<div class="form-group">${h.box('Oggetto', 'oggetto', q)}</div><fieldset><legend>Tipologia</legend>
${kinds
  .map(
    (name, i) => `<div class="form-check"><input type="checkbox" id="t${i}" name="tipo[]" value="${i + 11}"
${ticked.includes(i) ? 'checked' : ''}><label for="t${i}">${name}</label></div>`,
  )
  .join('')}
</fieldset><button class="btn btn-primary">Cerca</button></form>`;
  const results = (q, { url }) => {
    const sent = new URL(url, 'http://site').searchParams;
    const ticked = sent.getAll('tipo[]').map((value) => value - 11);
    if (ticked.length === 0 && !h.plain) {
      return `${form(q)}<div class="alert alert-danger">Selezionare almeno una tipologia.</div>`;
    }
    const hits = all.filter((a) => (ticked.length === 0 || ticked.includes(a.kind)) && h.has(a.subject, q.oggetto));
    if (hits.length === 0) return `${form(q, ticked)}<p>Nessun atto trovato.</p>`;
    const p = h.paged(hits, q, { path: '/atti' });
    const to = (number, text) => {
      sent.set('page', number);
      return `<li class="page-item"><a class="page-link" href="/atti?${h.esc(sent)}">${text}</a></li>`;
    };
    const rows = p.items.map((a) => h.tr([h.link(a.key), kinds[a.kind], a.subject, a.date]));
    return `${form(q, ticked)}<p>${hits.length} atti trovati. Pagina ${p.page} di ${p.pages}</p>
${h.table(['Numero', 'Tipologia', 'Oggetto', 'Pubblicato il'], rows, ' class="table"')}<ul class="pagination">
${p.page > 1 ? to(p.page - 1, 'Precedente') : ''}${p.page < p.pages ? to(p.page + 1, 'Successiva') : ''}</ul>`;
  };
  return {
    look: {
      lang: 'it',
      name: 'Comune di Roccavelina',
      nav: ['Amministrazione', 'Novità', 'Servizi'],
      footer: ['Note legali', 'Privacy', 'Segnala un disservizio'],
    },
    records: all.map((a) => ({ key: a.key, values: { kind: kinds[a.kind], subject: a.subject, date: a.date } })),
    routes: { '/': (q) => form(q), '/atti': results },
  };
};
