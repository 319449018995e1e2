// The first time that page 3 is asked for, the site shows a database error inside its usual frame, with status 200 and
// no pager. Asking again works. No total is stated. Every well should be a row.
export default (h) => {
  const r = h.random(1014);
  const all = h.times(109, () => ({
    key: `W-${r.serial()}`,
    owner: r.firm(),
    parish: r.place(),
    depth: `${r.int(40, 620)} ft`,
  }));
  let failed = h.plain;
  return {
    look: { name: 'Groundwater District 7', nav: ['Permits', 'Drought', 'Board'], footer: ['Records requests'] },
    start: '/wells.php',
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': () => '<h1>Welcome</h1><p><a href="/wells.php">Public records</a></p>',
      '/wells.php': (q) => {
        const from = Math.max(0, Number.parseInt(q.start) || 0);
        if (from === 40 && !failed) {
          failed = true;
          return `<h1>Registered wells</h1><br><b>Warning</b>: mysqli_connect(): Too many connections in
            <b>/srv/www/db.php</b> on line <b>12</b><br>`;
        }
        const rows = all.slice(from, from + 20).map((e, i) => h.tr(Object.values(e), ` class="row${i % 2}"`));
        const back = from > 0 ? `<a href="wells.php?start=${Math.max(0, from - 20)}">&lt;&lt; Back</a>` : '';
        const next = from + 20 < all.length ? `<a href="wells.php?start=${from + 20}">Next 20 &gt;&gt;</a>` : '';
        return `<h1>Registered wells</h1>${h.table(['Well', 'Owner', 'Parish', 'Depth'], rows, ' width="90%"')}
          <center>${back} ${next}</center>`;
      },
    },
  };
};
