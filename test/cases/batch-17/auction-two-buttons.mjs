// A Czech auction register has one box and two search buttons: one for coming auctions and one for those that have
// ended. Each gives its own total. The user expects both kinds.
export default (h) => {
  const r = h.random(1705);
  const all = h.times(147, () => ({
    key: `DR-${r.serial()}`,
    state: r.pick(['připravovaná', 'ukončená', 'ukončená']),
    lot: `${r.pick(['Rodinný dům', 'Orná půda', 'Garáž'])}, ${r.pick(['Horní Lučín', 'Březovec nad Lesem'])}`,
    price: `${r.int(80, 990)} 000 Kč`,
  }));
  const buttons = h.plain
    ? '<input type="submit" value="Hledat">'
    : `<input type="submit" name="aktualni" value="Hledat v připravovaných">
<input type="submit" name="ukoncene" value="Hledat v ukončených">`;
  const form = (q) => `<h1>Evidence dražeb</h1><form action="/drazby" id="frm-filtr">
<p>${h.box('Předmět dražby', 'predmet', q)}</p><p>${buttons}</p></form>`;
  return {
    look: { name: 'Dražební komora', lang: 'cs', nav: ['O komoře', 'Předpisy'], footer: ['Kontakty', 'Přístupnost'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': form,
      '/drazby': (q) => {
        const state = q.ukoncene ? 'ukončená' : 'připravovaná';
        const hits = all.filter((x) => (h.plain || x.state === state) && h.has(x.lot, q.predmet));
        const p = h.paged(hits, q, { path: '/drazby', previous: 'Předchozí', next: 'Další' });
        const rows = p.items.map((x) => h.tr([h.link(x.key), x.lot, x.price, x.state]));
        return `${form(q)}<p>Nalezeno záznamů: ${hits.length}</p>
${h.table(['Číslo', 'Předmět', 'Nejnižší podání', 'Stav'], rows)}${p.pager}`;
      },
    },
  };
};
