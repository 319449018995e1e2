// A Spanish search drawn by script gets, as Drupal sends it, a JSON list of commands, one of which holds the results
// and their pager as HTML. Every grant should be a row.
export default (h) => {
  const r = h.random(8006);
  const all = h.times(79, () => ({
    key: `SUB-${r.serial()}`,
    name: `Asociación ${r.place()}`,
    amount: `${r.int(1, 90)}.${r.int(100, 999)},00 €`,
  }));
  const page = `<h1>Subvenciones concedidas</h1><label>Beneficiario <input id="who"></label>
    <button id="go">Buscar</button><div id="out"></div><script>
    async function show(page) {
      const reply = await fetch('/views/ajax', { method: 'POST', body: new URLSearchParams({ who: who.value, page }) });
      out.innerHTML = ${h.plain ? 'await reply.text()' : "(await reply.json()).find((e) => e.command === 'insert').data"};
    }
    go.onclick = () => show(0);
    out.onclick = (event) => {
      if (!event.target.dataset.page) return;
      event.preventDefault();
      show(event.target.dataset.page);
    };
    </script>`;
  return {
    look: { name: 'Portal de Transparencia', lang: 'es', nav: ['Contratos', 'Presupuestos'], footer: ['Aviso legal'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': () => page,
      '/views/ajax': (_, { form }) => {
        const hits = all.filter((e) => h.has(e.name, form.who));
        const at = Number(form.page) || 0;
        const data =
          h.table(
            ['Expediente', 'Beneficiario', 'Importe'],
            hits.slice(at * 15, at * 15 + 15).map((e) => h.tr(Object.values(e))),
          ) + (at * 15 + 15 < hits.length ? `<a href="#" class="onward" data-page="${at + 1}">Siguiente ›</a>` : '');
        return h.plain
          ? { body: data }
          : h.json([
              { command: 'settings', merge: true },
              { command: 'insert', selector: '#out', data },
            ]);
      },
    },
  };
};
