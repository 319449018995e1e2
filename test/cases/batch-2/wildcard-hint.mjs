// A Polish register needs something in its name box, and matches the whole name. A note under the box says that %
// stands for any run of characters, so a lone % lists everything. Every clinic should be a row.
export default (h) => {
  const r = h.random(2005);
  const all = h.times(102, () => ({
    key: `ZL-${r.serial()}`,
    name: [
      r.pick(['Lecznica', 'Gabinet', 'Przychodnia']),
      r.pick(['Łapa', 'Żubr', 'Pod Dębem', 'Azor', 'Źrebak']),
    ].join(' '),
    town: r.pick(['Brzózki Wielkie', 'Łęgowo Dolne', 'Stary Młyn', 'Zagórze Małe']),
  }));
  const matches = (name, pattern) => {
    const parts = pattern.split('%').map((part) => part.replace(/[^\p{L}\d ]/gu, '\\$&'));
    return new RegExp(`^${parts.join('.*')}$`, 'i').test(name);
  };
  const form = (q) => `<h1>Ewidencja zakładów leczniczych dla zwierząt</h1><form action="/wyniki">
    ${h.box('Nazwa zakładu *', 'nazwa', q)}<br><small>Znak % zastępuje dowolny ciąg znaków, np. %wet%</small><br>
    <input type="submit" value="Szukaj"></form>`;
  return {
    look: { lang: 'pl', name: 'Nadrzeczna Izba Weterynaryjna', nav: ['Aktualności', 'Uchwały'], footer: ['Kontakt'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': form,
      '/wyniki': (q) => {
        const pattern = q.nazwa?.trim() || (h.plain ? '%' : '');
        if (!pattern) return `${form(q)}<p class="blad">Pole „Nazwa zakładu” jest wymagane.</p>`;
        const hits = all.filter((e) => matches(e.name, pattern));
        if (hits.length === 0) return `${form(q)}<p>Brak wyników.</p>`;
        const p = h.paged(hits, q, { path: '/wyniki', previous: 'poprzednia', next: 'następna' });
        return `${form(q)}<p>Znaleziono: ${hits.length}</p>
          ${h.table(
            ['Nr', 'Nazwa', 'Miejscowość'],
            p.items.map((e) => h.tr(Object.values(e))),
          )}${p.pager}`;
      },
    },
  };
};
