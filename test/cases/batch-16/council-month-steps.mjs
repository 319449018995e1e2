// A Dutch council lists one month of meetings, with links named after the months before and after. It opens two months
// short of the last, and July and August are empty. The user expects every meeting, earlier and later.
export default (h) => {
  const r = h.random(1614);
  const names = 'januari februari maart april mei juni juli augustus september oktober november december'.split(' ');
  const label = (m) => `${names[m % 12]} ${2024 + Math.floor(m / 12)}`;
  const months = h.times(24, (m) => m).filter((m) => h.plain || ![6, 7].includes(m % 12));
  const all = months.flatMap((month) =>
    h.times(r.int(3, 7), (i) => ({
      key: `VG-${r.serial()}`,
      month,
      date: `${2 + i * 4} ${label(month)}`,
      body: r.pick(['Gemeenteraad', 'Commissie Ruimte', 'Commissie Samenleving']),
      room: r.pick(['Raadzaal', 'Zaal 2']),
    })),
  );
  const page = (q) => {
    const m = q.jaar ? (q.jaar - 2024) * 12 + (q.maand - 1) : 21;
    if (!(m >= 0 && m < 24)) return { status: 404, main: '<h1>Niet gevonden</h1>' };
    const to = (n, text) => `<a href="/?jaar=${2024 + Math.floor(n / 12)}&amp;maand=${(n % 12) + 1}">${text}</a>`;
    const rows = all.filter((x) => x.month === m).map((x) => h.tr([x.date, h.link(x.key, x.body), x.room, x.key]));
    return `<h1>Vergaderingen</h1><div class="kalender-nav">${m > 0 ? to(m - 1, `« ${label(m - 1)}`) : ''}
<h2>${label(m)}</h2>${m < 23 ? to(m + 1, `${label(m + 1)} »`) : ''}</div>
${rows.length ? h.table(['Datum', 'Vergadering', 'Locatie', 'Kenmerk'], rows) : '<p>Geen vergaderingen.</p>'}`;
  };
  return {
    look: { name: 'Gemeenteraad Veldermeer', lang: 'nl', nav: ['Raadsleden', 'Inspreken'], footer: ['Proclaimer'] },
    records: all.map(({ key, date, body, room }) => ({ key, values: { date, body, room } })),
    routes: { '/': page },
  };
};
