// A Hungarian register starts with a picture of the country. The only way in is to click a region of its image map,
// which leads to that region's list. The user expects the offices of every region.
export default (h) => {
  const r = h.random(1715);
  const regions = ['Felsőrét', 'Tóhát', 'Kővidék', 'Alsómező', 'Fűzvölgy', 'Délpart'];
  const all = h.times(108, () => ({
    key: `VH-${r.serial()}`,
    name: `${r.place()} Végrehajtó Iroda`,
    region: r.pick(regions),
    address: `${r.pick(['Akác', 'Malom', 'Tűzoltó'])} utca ${r.int(1, 80)}`,
  }));
  const corner = (i) => [(i % 3) * 200, Math.floor(i / 3) * 150];
  const areas = regions
    .map((name, i) =>
      h.plain
        ? `<li><a href="/lista?megye=${i + 1}">${name}</a></li>`
        : `<area shape="rect" coords="${corner(i).join()},${corner(i)[0] + 200},${corner(i)[1] + 150}"
href="/lista?megye=${i + 1}" alt="${name}">`,
    )
    .join('');
  const shapes = regions.map(
    (name, i) => `<g transform="translate(${corner(i).join()})">
<rect width="198" height="148" fill="#cdb"/><text x="60" y="80">${name}</text></g>`,
  );
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="600" height="300">${shapes.join('')}</svg>`;
  const map = `<img src="/terkep.svg" usemap="#megyek" alt="Térkép"><map name="megyek">${areas}</map>`;
  return {
    look: { name: 'Végrehajtói Testület', lang: 'hu', nav: ['Hírek', 'Árverések'], footer: ['Adatvédelem'] },
    records: all.map(({ key, name, address }) => ({ key, values: { name, address } })),
    routes: {
      '/': () => `<h1>Névjegyzék</h1><p>Válasszon megyét!</p>${h.plain ? `<ul>${areas}</ul>` : map}`,
      '/terkep.svg': () => ({ headers: { 'content-type': 'image/svg+xml; charset=utf-8' }, body: svg }),
      '/lista': (q) => {
        const region = regions[q.megye - 1];
        if (!region) return { status: 404 };
        const rows = all.filter((x) => x.region === region).map((x) => h.tr([x.key, x.name, x.address]));
        return `<h1>${region} megye</h1>${h.table(['Jelvényszám', 'Iroda', 'Cím'], rows)}<a href="/">Vissza</a>`;
      },
    },
  };
};
