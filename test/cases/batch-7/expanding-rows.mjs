// A table is drawn by script from data that it loads whole. Each row has a + button that opens a line beneath it, with
// the inspector and the finding. The user expects those in the same row as the rest.
export default (h) => {
  const r = h.random(7024);
  const all = h.times(28, () => ({
    ref: `IN-${r.serial()}`,
    site: `${r.place()} Quarry`,
    more: { inspector: `Mr ${r.place()}`, finding: r.pick(['Unguarded conveyor', 'Dust above limit', 'No breach']) },
  }));
  const page = `<h1>Quarry inspections</h1><table><thead><tr><th></th><th>Report</th><th>Site</th></tr></thead>
    <tbody id="lines"></tbody></table><script>
    fetch('/inspections.json').then((reply) => reply.json()).then(({ data }) => {
      for (const { ref, site, more } of data) {
        const row = lines.insertRow();
        const facts = '<p>Inspector: ' + more.inspector + '</p><p>Finding: ' + more.finding + '</p>';
        row.innerHTML = '<td>' + (${h.plain} ? facts : '<button>+</button>') + '<td>' + ref + '<td>' + site;
        row.querySelector('button')?.addEventListener('click', () => {
          if (!row.classList.toggle('shown')) return row.nextSibling.remove();
          row.insertAdjacentHTML('afterend', '<tr class="child"><td colspan="3">' + facts + '</td></tr>');
        });
      }
    });
    </script>`;
  return {
    look: { name: 'Mines Inspectorate', nav: ['Safety alerts', 'Statistics'], footer: ['Contact'] },
    args: ['--details'],
    records: all.map(({ ref, site, more }) => ({ key: ref, values: { site, ...more } })),
    routes: { '/': () => page, '/inspections.json': () => h.json({ data: all }) },
  };
};
