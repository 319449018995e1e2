// A Romanian list of bills shows the present session. A menu with no form and no name goes to another session as soon
// as it is changed; its values are addresses. The user expects the bills of every session.
export default (h) => {
  const r = h.random(1304);
  const years = [2025, 2024, 2023, 2022];
  const topics = ['protecția pădurilor', 'transportul școlar', 'piețele agroalimentare', 'bibliotecile publice'];
  const all = years.flatMap((year) =>
    h.times(r.int(24, 40), () => ({
      key: `PL-${r.serial()}`,
      year,
      title: `Proiect de lege privind ${r.pick(topics)}`,
      stage: r.pick(['la comisii', 'adoptat', 'respins']),
      date: r.day(`${year}-02-01`, `${year}-11-30`).split('-').reverse().join('.'),
    })),
  );
  const page = (year) => () => {
    const options = years.map((y) => `<option value="/proiecte/${y}"${y === year ? ' selected' : ''}>Sesiunea ${y}`);
    const menu = `<div class="toolbar">Alegeți sesiunea: <select class="form-select"
onchange="window.location.href=this.options[this.selectedIndex].value">${options.join('')}</select></div>`;
    const list = all.filter((b) => h.plain || b.year === year);
    const rows = list.map((b, i) => h.tr([`${i + 1}.`, h.link(b.key), b.title, b.date, b.stage]));
    return `<h1>Proiecte legislative</h1>${h.plain ? '' : menu}<p>Număr de înregistrări: ${list.length}</p>
${h.table(['Nr. crt.', 'Număr', 'Titlu', 'Înregistrat', 'Stadiu'], rows)}`;
  };
  return {
    look: {
      lang: 'ro',
      name: 'Adunarea din Valea Lină',
      nav: ['Membri', 'Comisii', 'Ședințe'],
      footer: ['Harta site-ului', 'Contact'],
    },
    records: all.map((b) => ({ key: b.key, values: { title: b.title, date: b.date, stage: b.stage } })),
    routes: { '/': page(2025), ...Object.fromEntries(years.map((year) => [`/proiecte/${year}`, page(year)])) },
  };
};
