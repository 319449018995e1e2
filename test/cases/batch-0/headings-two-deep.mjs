// A German list of natural monuments has a heading for each district, and under it one for each village, with a small
// table. Each row should have both its district and its village.
export default (h) => {
  const r = h.random(9112);
  const tree = {
    Oberwald: ['Eschenrode', 'Lindach', 'Mühlbrunn'],
    Niederaue: ['Rohrfelde'],
    Steinmark: ['Falkenried', 'Grünhain', 'Hollbach', 'Weißental'],
  };
  const all = Object.entries(tree).flatMap(([district, villages]) =>
    villages.flatMap((village) =>
      h.times(r.int(1, 16), () => ({
        key: `ND-${r.serial()}`,
        district,
        village,
        what: r.pick(['Stieleiche', 'Winterlinde', 'Findling', 'Rotbuche', 'Quelle']),
        since: String(r.int(1936, 2019)),
      })),
    ),
  );
  const grid = (list) =>
    h.table(
      ['Nr.', 'Objekt', 'Geschützt seit', ...(h.plain ? ['Amt', 'Ort'] : [])],
      list.map((e) => h.tr([e.key, e.what, e.since, ...(h.plain ? [e.district, e.village] : [])])),
    );
  const groups = Object.entries(tree)
    .map(
      ([d, vs]) =>
        `<h2>Amt ${d}</h2>${vs
          .map(
            (v) => `<h3>${v}</h3>
          <div class="table-responsive">${grid(all.filter((e) => e.village === v))}</div>`,
          )
          .join('')}
          <p><a href="#top">nach oben</a></p>`,
    )
    .join('');
  return {
    look: {
      name: 'Landkreis Hohenaue',
      lang: 'de',
      nav: ['Bürgerservice', 'Umwelt', 'Kreistag'],
      footer: ['Impressum', 'Datenschutz'],
    },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': () =>
        `<h1 id="top">Verzeichnis der Naturdenkmale</h1><p>Stand: 01.10.2025</p>${h.plain ? grid(all) : groups}
          <h2>Ansprechpartner</h2><p>Untere Naturschutzbehörde, Zimmer 214</p>`,
    },
  };
};
