// A list drawn by script has parcel numbers of twenty digits, sent as text, and neighbours differ only in the last
// few. Each should be its own row, with every digit kept.
export default (h) => {
  const r = h.random(6021);
  const all = h.times(72, (i) => ({
    parcel: `${h.plain ? '' : '4107300219550061'}${1000 + i * 3}`,
    owner: r.firm(),
    acres: `${r.int(1, 40)}.${r.int(1, 9)}0`,
  }));
  const page = `<h1>Parcels in arrears</h1><table><thead><tr><th>Parcel</th><th>Owner</th><th>Acres</th></tr></thead>
    <tbody id="lines"></tbody></table><script>
    fetch('/data/arrears.json').then((reply) => reply.json()).then(({ parcels }) => {
      lines.innerHTML = parcels.map((e) => '<tr><td>' + [e.parcel, e.owner, e.acres].join('<td>')).join('');
    });
    </script>`;
  return {
    look: { name: 'Osmoor County Treasurer', nav: ['Pay', 'Tax sale'], footer: ['Contact'] },
    records: all.map(({ parcel, ...values }) => ({ key: parcel, values })),
    routes: { '/': () => page, '/data/arrears.json': () => h.json({ parcels: all }) },
  };
};
