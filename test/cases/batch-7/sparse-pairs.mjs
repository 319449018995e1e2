// A lookup needs both a profession and a county, neither with an "all". Many pairs find nothing, among them the first
// few. Every licensee should be a row.
export default (h) => {
  const r = h.random(7008);
  const professions = ['Acupuncturist', 'Barber', 'Dietitian', 'Optician'];
  const counties = ['Adair', 'Boone', 'Clay', 'Dade', 'Ellis', 'Floyd'];
  const all = h.times(97, (i) => ({
    key: `L0${r.serial()}`,
    name: `${r.place()}, ${r.pick(['Ann', 'Luis', 'Mei'])}`,
    profession: i < 3 ? professions[0] : r.pick(professions.slice(1)),
    county: i < 3 ? 'Floyd' : r.pick(counties.slice(1)),
  }));
  const form = (q) => `<h1>Verify a license</h1><form method="post" action="/verify"><table>
    <tr><td>${h.select('Profession *', 'ddProf', [['-1', '-- Select --'], ...professions], q.ddProf)}</td></tr>
    <tr><td>${h.select('County *', 'ddCounty', [['-1', '-- Select --'], ...counties], q.ddCounty)}</td></tr>
    </table><input type="submit" value="Submit"></form>`;
  return {
    look: { name: 'Division of Professions', nav: ['Boards', 'Renewals'], footer: ['Site policies'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': form,
      '/verify': (_, { form: q }) => {
        const asked = [
          ['profession', q.ddProf],
          ['county', q.ddCounty],
        ].filter(([, value]) => value && value !== '-1');
        if (asked.length < 2 && !h.plain) return `<p class="err">Fields marked * are required.</p>${form(q)}`;
        const hits = all.filter((e) => asked.every(([name, value]) => e[name] === value));
        return (
          form(q) +
          (hits.length > 0
            ? h.table(
                ['License', 'Name', 'Profession', 'County'],
                hits.map((e) => h.tr(Object.values(e))),
              )
            : '<p>No records.</p>')
        );
      },
    },
  };
};
