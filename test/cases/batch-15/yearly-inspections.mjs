// A Czech register of ski lifts gives the day of the last inspection only on each lift's own page. Before the next
// harvest all are inspected again, each on its own day. The user expects every lift to be listed as changed.
export default (h) => {
  const r = h.random(1513);
  const autumn = (year) => `${r.int(1, 28)}. ${r.int(9, 11)}. ${year}`;
  const lifts = h.times(42, () => ({
    key: `LD${r.serial()}`,
    values: {
      name: `${r.pick(['Jelení', 'Sluneční', 'Vraní', 'Liščí'])} ${r.pick(['stráň', 'vrch', 'louka', 'důl'])}`,
      length: `${r.int(210, 990)} m`,
      inspected: autumn(2024),
    },
  }));
  const revisited = lifts.slice(0, h.plain ? 4 : lifts.length);
  const own =
    ({ key, values }) =>
    () =>
      `<h1>${values.name}</h1><table><tr><th>Evidenční číslo</th><td>${key}</td></tr>
<tr><th>Délka</th><td>${values.length}</td></tr><tr><th>Poslední revize</th><td>${values.inspected}</td></tr></table>`;
  const items = lifts.map(
    ({ key, values }) => `<li><h3><a href="/vlek/${key}">${values.name}</a></h3>
<span class="cislo">${key}</span> <span class="delka">${values.length}</span></li>`,
  );
  return {
    look: { lang: 'cs', name: 'Dozor nad vleky Vraní Hora', nav: ['Úřední deska', 'Předpisy'], footer: ['Kontakty'] },
    args: ['--details'],
    records: structuredClone(lifts),
    routes: {
      '/': () => `<h1>Lyžařské vleky</h1><p>Celkem ${lifts.length} záznamů</p><ul>${items.join('')}</ul>`,
      ...Object.fromEntries(lifts.map((lift) => [`/vlek/${lift.key}`, own(lift)])),
    },
    then: {
      change() {
        for (const { values } of revisited) values.inspected = autumn(2025);
        return lifts;
      },
      changed: revisited.map(({ key }) => key),
    },
  };
};
