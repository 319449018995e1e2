// A Lithuanian court's form has radio buttons for civil, criminal and administrative cases. The first is chosen, and
// none means all. The user expects all three kinds.
export default (h) => {
  const r = h.random(7001);
  const kinds = ['Civilinės', 'Baudžiamosios', 'Administracinės'];
  const all = h.times(112, () => ({
    key: `e2-${r.serial()}`,
    kind: r.int(0, 2),
    judge: `${r.pick(['Rūta Žukienė', 'Šarūnas Bielis', 'Eglė Vaitkutė'])}`,
    party: `UAB ${r.place()}`,
    date: r.day('2024-01-01', '2025-11-30'),
  }));
  const form = (q) => `<h1>Bylų paieška</h1><form action="/bylos">${h.box('Šalis', 'salis', q)}
    <div class="radio">${h.plain ? '' : kinds.map((text, i) => `<label><input type="radio" name="t" value="${i}"${i === Number(q.t ?? 0) ? ' checked' : ''}>${text}</label>`).join('')}</div>
    <button>Ieškoti</button></form>`;
  return {
    look: { name: 'Apygardos teismas', lang: 'lt', nav: ['Naujienos', 'Struktūra'], footer: ['Kontaktai'] },
    records: all.map(({ key, judge, party, date }) => ({ key, values: { judge, party, date } })),
    routes: {
      '/': form,
      '/bylos': (q) => {
        const hits = all.filter((e) => h.has(e.party, q.salis) && (h.plain || e.kind === Number(q.t ?? 0)));
        const p = h.paged(hits, q, { path: '/bylos', previous: 'Ankstesnis', next: 'Kitas' });
        return `${form(q)}<p>Rasta įrašų: ${hits.length}</p>
          ${h.table(
            ['Bylos Nr.', 'Šalis', 'Teisėjas', 'Data'],
            p.items.map((e) => h.tr([e.key, e.party, e.judge, e.date])),
          )}${p.pager}`;
      },
    },
  };
};
