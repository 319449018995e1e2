// A Finnish register is running text: a paragraph for each kennel, with bold labels and line breaks, and rules between
// them. A line with nothing to say is left out, so the lines shift. Each value should be in the column of its label.
export default (h) => {
  const r = h.random(9115);
  const all = h.times(73, () => ({
    key: `K-${r.serial()}`,
    name: `${r.pick(['Kuura', 'Tähti', 'Korpi', 'Usva', 'Routa'])}${r.pick(['tassun', 'metsän', 'vaaran', 'niemen'])}`,
    owner: r.next() < 0.7 ? `${r.pick(['Aino', 'Eero', 'Sanna'])} ${r.pick(['Mäkelä', 'Rautio', 'Salo'])}` : undefined,
    town: r.pick(['Kivijoki', 'Lumilahti', 'Särkelä']),
    phone: r.next() < 0.6 ? `040 555 ${r.int(1000, 9999)}` : undefined,
    breed: r.pick(['Lapinkoira', 'Pystykorva', 'Ajokoira']),
  }));
  const labels = { key: 'Rekisterinumero', owner: 'Kasvattaja', town: 'Kunta', phone: 'Puhelin', breed: 'Rotu' };
  const entry = (e) =>
    `<p><strong>${e.name}</strong><br>${Object.entries(labels)
      .filter(([f]) => e[f])
      .map(([f, l]) => `<b>${l}:</b> ${e[f]}`)
      .join('<br>')}</p><hr>`;
  return {
    look: {
      name: 'Pohjolan Rotukoirayhdistys',
      lang: 'fi',
      nav: ['Etusivu', 'Kasvattajat', 'Näyttelyt'],
      footer: ['Tietosuoja', 'Yhteystiedot'],
    },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': () =>
        `<h1>Kasvattajarekisteri</h1><div class="entry-content">
          <p>Luettelossa ovat kaikki yhdistyksen hyväksymät kennelit.</p><hr>${
            h.plain
              ? h.table(
                  ['Kennel', ...Object.values(labels)],
                  all.map((e) => h.tr([e.name, ...Object.keys(labels).map((f) => e[f] ?? '')])),
                )
              : all.map(entry).join('')
          }<p>Muutokset ilmoitetaan sihteerille.</p></div>`,
    },
  };
};
