// A Czech register of designs states the number of matches, and lists only the first fifty. Its only filter is a range
// of registration numbers, which are scattered over five digits. Every design can be had, and should be a row.
export default (h) => {
  const r = h.random(3004);
  const all = h
    .times(187, () => ({
      key: String(r.serial()),
      title: r.pick(['Židle', 'Láhev', 'Svítidlo', 'Dlaždice', 'Přívěsek']),
      owner: [r.pick(['Sklárny', 'Nábytek', 'Kovo']), r.pick(['Březina s.r.o.', 'Údolí a.s.', 'Řeháček s.r.o.'])].join(
        ' ',
      ),
    }))
    .sort((a, b) => a.title.localeCompare(b.title));
  const form = (q) => `<h1>Rejstřík průmyslových vzorů</h1><form action="/vysledky">
    ${h.box('Číslo zápisu od', 'cisloOd', q, ' size="6"')} ${h.box('do', 'cisloDo', q, ' size="6"')}
    <button>Vyhledat</button></form>`;
  return {
    look: { lang: 'cs', name: 'Zemský úřad pro vzory', nav: ['Úřad', 'Poplatky'], footer: ['Kontakty'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': form,
      '/vysledky': (q) => {
        const [low, high] = [Number(q.cisloOd || 0), Number(q.cisloDo || Infinity)];
        if (Number.isNaN(low + high)) return `${form(q)}<p>Zadejte číslo.</p>`;
        const hits = all.filter((e) => Number(e.key) >= low && Number(e.key) <= high);
        const rows = hits.slice(0, h.plain ? 999 : 50).map((e) => h.tr(Object.values(e)));
        const note = rows.length < hits.length ? 'Zobrazeno je prvních 50, upřesněte dotaz.' : '';
        return `${form(q)}<p>Nalezeno záznamů: ${hits.length}. ${note}</p>
          ${rows.length ? h.table(['Číslo zápisu', 'Název', 'Vlastník'], rows) : ''}`;
      },
    },
  };
};
