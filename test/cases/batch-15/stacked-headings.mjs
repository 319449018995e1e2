// A Finnish port's table of calls has a head of two lines, in which arrival and departure each span a day, a time
// and a port. The user expects all six in columns of their own, and no row made of the lower headings.
export default (h) => {
  const r = h.random(1523);
  const clock = () => `${r.int(5, 23)}.${r.pick(['00', '15', '30', '45'])}`;
  const port = () => r.pick(['Lokki', 'Tyrsky', 'Hylje', 'Ankkuri']) + r.pick(['satama', 'lahti', 'ranta']);
  const calls = h.times(114, (i) => {
    const [day, month] = [r.int(1, 24), 1 + Math.floor(i / 10)];
    return {
      key: `AK${r.serial()}`,
      values: {
        inDay: `${day}.${month}.2025`,
        inTime: clock(),
        from: port(),
        outDay: `${day + r.int(1, 4)}.${month}.2025`,
        outTime: clock(),
        to: port(),
      },
    };
  });
  const [upper, lower] = [
    ['Saapuminen', 'Lähtö'],
    ['Päivä', 'Kello', 'Satama'],
  ];
  const under = (name) => upper.flatMap((group) => lower.map((part) => `<th>${name(group, part)}</th>`)).join('');
  const head = h.plain
    ? `<tr><th>Käynti</th>${under((group, part) => `${group}: ${part}`)}</tr>`
    : `<tr><th></th>${upper.map((group) => `<th colspan="3">${group}</th>`).join('')}</tr>
<tr><th>Käynti</th>${under((_, part) => part)}</tr>`;
  return {
    look: { lang: 'fi', name: 'Tyrskyniemen Satama', nav: ['Palvelut', 'Hinnasto'], footer: ['Yhteystiedot'] },
    never: ['Päivä', 'Kello'],
    records: calls,
    routes: {
      '/': (q) => {
        const p = h.paged(calls, q, { path: '/', size: 25, previous: 'Edellinen', next: 'Seuraava' });
        const rows = p.items.map(({ key, values }) => h.tr([key, ...Object.values(values)]));
        return `<h1>Aluskäynnit</h1><table class="taulukko">${head}${rows.join('')}</table>${p.pager}`;
      },
    },
  };
};
