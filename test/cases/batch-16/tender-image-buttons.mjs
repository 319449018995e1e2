// An Italian tender search whose buttons are pictures. The first clears the form; the second searches, and two more
// turn the pages. The server knows which was pressed by its x coordinate. The user expects every tender.
export default (h) => {
  const r = h.random(1607);
  const all = h.times(113, () => ({
    key: `Z${r.serial()}B`,
    amount: `${r.int(12, 480)}.${r.int(100, 999)},00`,
    subject: `${r.pick(['Manutenzione strade', 'Refezione scolastica', 'Pulizia uffici'])} lotto ${r.int(1, 40)}`,
  }));
  const button = (name, text) =>
    h.plain
      ? `<input type="submit" name="${name}.x" value="${text}">`
      : `<input type="image" name="${name}" src="/img/${name}.gif" alt="${text}">`;
  const page = (_, { form: f }) => {
    const pressed = (name) => `${name}.x` in f;
    const wrap = (more) => `<h1>Bandi di gara ed esiti</h1><form method="post" action="/">
<p>${h.box('Oggetto', 'oggetto', pressed('pulisci') ? {} : f)}</p>
<p>${button('pulisci', 'Pulisci')} ${button('cerca', 'Cerca')}</p>${more}</form>`;
    if (!['cerca', 'succ', 'prec'].some(pressed)) return wrap('');
    const hits = all.filter((x) => h.has(x.subject, f.oggetto));
    const number = pressed('cerca') ? 1 : Number(f.pag) + (pressed('succ') ? 1 : -1);
    const p = h.paged(hits, { page: number }, { path: '/', size: 15 });
    return wrap(`<p>Trovati ${hits.length} risultati</p><input type="hidden" name="pag" value="${p.page}">
${h.table(
  ['CIG', 'Oggetto', 'Importo (€)'],
  p.items.map((x) => h.tr([x.key, x.subject, x.amount])),
)}
<div class="nav">${p.page > 1 ? button('prec', 'Pagina precedente') : ''} Pagina ${p.page} di ${p.pages}
${p.page < p.pages ? button('succ', 'Pagina successiva') : ''}</div>`);
  };
  return {
    look: { name: 'Comune di Roccalvena', lang: 'it', nav: ['Uffici', 'Albo pretorio'], footer: ['Note legali'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: { '/': page },
  };
};
