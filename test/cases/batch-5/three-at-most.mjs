// A search needs one to three counties, picked in a list that allows several, and refuses more. A contractor who works
// in two counties is found under both. Each contractor should be one row.
export default (h) => {
  const r = h.random(5002);
  const counties = ['Adair', 'Benton', 'Clay', 'Dawes', 'Ellis', 'Floyd', 'Grant', 'Hale'];
  const all = h.times(113, () => ({
    key: `SE${r.serial()}`,
    name: r.firm(),
    trade: r.pick(['Installer', 'Pumper']),
    areas: h.times(r.pick([1, 1, 2]), () => r.pick(counties)),
  }));
  const form = `<h1>Certified septic contractors</h1><form method="post" action="/find">
    <label for="county">Counties served${h.plain ? '' : ' (select up to 3)'}</label>
    <select id="county" name="county" multiple size="6">${counties.map((name) => `<option>${name}</option>`).join('')}
    </select> <button>Find contractors</button></form>`;
  return {
    look: { name: 'Onsite Wastewater Program', nav: ['Homeowners', 'Training'], footer: ['Contact'] },
    records: all.map(({ key, name, trade }) => ({ key, values: { name, trade } })),
    routes: {
      '/': () => form,
      '/find': (_, { body }) => {
        const chosen = new URLSearchParams(body).getAll('county');
        if (!h.plain && (chosen.length < 1 || chosen.length > 3)) return `${form}<p>Select from 1 to 3 counties.</p>`;
        const hits = all.filter((e) => chosen.length === 0 || e.areas.some((area) => chosen.includes(area)));
        const items = hits.map(
          (e) => `<div class="vcard"><div class="org">${e.name}</div>
          <div class="role">${e.trade}</div><div class="uid">Certificate ${e.key}</div></div>`,
        );
        return `${form}<h2>${hits.length} contractors</h2>${items.join('')}`;
      },
    },
  };
};
