// An Italian form posts itself when a province is chosen, and comes back with that province's towns. The search needs
// a town, and refuses one of another province. Every lodging should be a row.
export default (h) => {
  const r = h.random(3002);
  const provinces = {
    VA: ['Borgo Antico', 'Castelvento', 'Pievalta'],
    MB: ['Marina Bianca', 'Torre Salsa'],
    CL: ['Collelungo', 'San Fermo', 'Vigneto'],
  };
  const names = [
    ['VA', 'Valle Alta'],
    ['MB', 'Marebello'],
    ['CL', 'Colli Lunghi'],
  ];
  const all = Object.values(provinces)
    .flat()
    .flatMap((town) =>
      h.times(r.int(4, 15), () => ({
        key: `CIR${r.serial()}`,
        town,
        name: [r.pick(['Albergo', 'Locanda', 'Agriturismo']), r.pick(['Il Glicine', 'La Quercia', 'Tre Archi'])].join(
          ' ',
        ),
      })),
    );
  const postsItself = '<select onchange="this.form.submit()"';
  const page = (_, { form: f }) => {
    const towns = h.plain ? Object.values(provinces).flat() : (provinces[f.provincia] ?? []);
    const form = `<h1>Strutture ricettive</h1><form method="post" action="/">
      ${h.select('Provincia', 'provincia', [['', '--'], ...names], f.provincia).replace('<select', postsItself)}
      ${h.select('Comune', 'comune', [['', '--'], ...towns], f.comune)}
      <input type="submit" name="cerca" value="Cerca"></form>`;
    if (!f.cerca) return form;
    if (!towns.includes(f.comune)) return `${form}<p class="errore">Selezionare la provincia e il comune.</p>`;
    const items = all
      .filter((e) => e.town === f.comune)
      .map(
        (e) => `<div class="scheda"><strong>${e.name}</strong>
      <div>Comune: ${e.town}</div><div>Codice: ${e.key}</div></div>`,
      );
    return `${form}<h2>Strutture trovate: ${items.length}</h2>${items.join('')}`;
  };
  return {
    look: { lang: 'it', name: 'Osservatorio del Turismo', nav: ['Dati', 'Normativa'], footer: ['Privacy'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: { '/': page },
  };
};
