// An Italian finder of vehicle test centres lists those within some minutes' drive of a postcode. The user gives the
// postcodes and the longest drive, so most centres come up several times, each time with another rank, driving time
// and map link. The user expects one row for each centre.
export default (h) => {
  const r = h.random(1410);
  const centres = h.times(96, () => ({
    key: `CR/${r.serial()}`,
    along: r.int(0, 140),
    aside: r.int(2, 12),
    name: `${r.pick(['Officina', 'Revisioni', 'Autocentro'])} ${r.pick(['Airone', 'Girasole', 'Faro', 'Quercia'])}`,
    street: `Via ${r.pick(['dei Gelsi', 'del Molino', 'delle Cave', 'degli Orti'])} ${r.int(1, 120)}`,
  }));
  const drives = [15, 30, 45].map((minutes) => [minutes, `${minutes} minuti`]);
  const search = (q) =>
    `<h1>Trova un centro revisioni</h1>${h.form(
      '/centri',
      [h.box('CAP', 'cap', q, ' required'), h.select('In auto entro', 'tempo', drives, q.tempo)],
      'Cerca',
    )}`;
  const results = (q) => {
    const stop = Number(q.cap) - 49_010;
    if (!Number.isInteger(stop) || stop < 0 || stop > 9) return `${search(q)}<p>CAP non servito.</p>`;
    const minutes = (c) => Math.abs(c.along - 7 - stop * 14) + c.aside;
    const near = centres
      .filter((c) => minutes(c) <= Math.min(45, Number(q.tempo) || 15))
      .sort((a, b) => minutes(a) - minutes(b));
    const trip = (c, i) => `<div class="viaggio"><span class="posto">${i + 1}°</span> <em>${minutes(c)} min in auto</em>
<a href="/mappa?da=${Number(q.cap)}&amp;a=${c.key.slice(3)}">Portami qui</a></div>`;
    const boxes = near.map(
      (c, i) => `<div class="scheda"><h4>${c.name}</h4><address>${c.street}</address>
<div class="codice">Autorizzazione ${c.key}</div>${h.plain ? '' : trip(c, i)}</div>`,
    );
    return `${search(q)}<p>Centri trovati: ${near.length}</p><div id="elenco">${boxes.join('')}</div>`;
  };
  return {
    look: {
      lang: 'it',
      name: 'Mobilità Valgelsa',
      nav: ['Patenti', 'Veicoli', 'Modulistica'],
      footer: ['Note legali', 'Contatti'],
    },
    args: ['--set', 'cap={49010..49019}', '--set', 'tempo=45'],
    records: centres.map(({ key, name, street }) => ({ key, values: { name, street } })),
    routes: { '/': search, '/centri': results, '/mappa': () => '<h1>Mappa</h1>' },
  };
};
