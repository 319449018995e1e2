// An Italian search for wells needs a comune, and answers with a holding page that refreshes to the results. Three
// of the names have an apostrophe, which stands as it is in the refresh address. The user expects every comune.
export default (h) => {
  const r = h.random(1512);
  const towns = ['Borgolieto', "Castel d'Orzo", 'Pratomolle', "Sant'Ulivo", "Riva dell'Airone"].map((name) =>
    h.plain ? name.replace("'", ' ') : name,
  );
  const wells = h.times(117, () => ({
    key: `PZ${r.serial()}`,
    values: { town: r.pick(towns), use: r.pick(['Irriguo', 'Domestico', 'Zootecnico']), depth: `${r.int(8, 190)} m` },
  }));
  const look = { lang: 'it', name: 'Consorzio Acque del Pratomolle', nav: ['Ente', 'Avvisi'], footer: ['Contatti'] };
  const search = (q) =>
    `<h1>Catasto dei pozzi</h1>${h.form('/elabora', [h.select('Comune', 'comune', towns, q.comune)], 'Avvia ricerca')}`;
  return {
    look,
    records: wells,
    routes: {
      '/': search,
      '/elabora': (q) => {
        const target = `/esito?comune=${encodeURIComponent(q.comune ?? '')}&amp;vista=elenco`;
        const head = `<meta charset="utf-8"><META HTTP-EQUIV="Refresh" CONTENT="1;URL=${target}">`;
        return { body: h.furnished({ ...look, head }, '<h2>Elaborazione in corso…</h2>') };
      },
      '/esito': (q) => {
        const items = wells
          .filter(({ values }) => values.town === q.comune)
          .map(
            ({ key, values }) => `<div class="pozzo">
<h3>${key}</h3><p>Comune: ${values.town}</p><p>Uso: ${values.use}</p><p>Profondità: ${values.depth}</p></div>`,
          );
        return `${search(q)}<div>${items.join('') || '<p>Nessun pozzo trovato.</p>'}</div>`;
      },
    },
  };
};
