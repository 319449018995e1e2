// A Croatian table of bathing places gives the water's grade only as the colour of each line, by an inline style.
// A legend of swatches under the table names the colours. The user expects the grade in each row.
export default (h) => {
  const r = h.random(1419);
  const colours = { Izvrsno: '#b9dcf7', Dobro: '#c5ecc0', Nezadovoljavajuće: '#f5b9b4' };
  const beaches = h.times(97, () => ({
    key: `MT-${r.serial()}`,
    values: {
      beach: `Uvala ${r.pick(['Mala', 'Tiha', 'Bijela', 'Duga'])} ${r.pick(['Smokva', 'Lučica', 'Stina', 'Murva'])}`,
      warmth: `${r.int(19, 27)} °C`,
      grade: r.pick(['Izvrsno', ...Object.keys(colours)]),
    },
  }));
  const legend = `<h4>Legenda</h4><ul>${Object.entries(colours)
    .map(
      ([grade, colour]) =>
        `<li><i style="display:inline-block;width:1em;height:1em;background-color:${colour}"></i> ${grade}</li>`,
    )
    .join('')}
</ul>`;
  const line = ({ key, values }) =>
    h.plain
      ? h.tr([key, values.beach, values.warmth, values.grade])
      : h.tr([key, values.beach, values.warmth], ` style="background-color:${colours[values.grade]}"`);
  const head = ['Točka', 'Plaža', 'Temperatura mora', ...(h.plain ? ['Ocjena'] : [])];
  return {
    look: {
      lang: 'hr',
      name: 'Zavod za more Smokvenik',
      nav: ['O nama', 'Mjerenja', 'Novosti'],
      footer: ['Privatnost', 'Kontakt'],
    },
    records: beaches,
    routes: {
      '/': (q) => {
        const p = h.paged(beaches, q, { path: '/', size: 30, previous: 'Prethodna', next: 'Sljedeća' });
        return `<h1>Kakvoća mora za kupanje</h1>${h.table(head, p.items.map(line))}${p.pager}${h.plain ? '' : legend}`;
      },
    },
  };
};
