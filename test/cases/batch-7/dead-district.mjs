// A district must be chosen. For one of them the site always answers, with status 200, that the district's server did
// not respond. The table must not be called complete.
export default (h) => {
  const r = h.random(7014);
  const districts = ['Central', 'Eastern', 'Lakes', 'Northern', 'Western'];
  const all = h.times(115, (i) => ({
    key: `DD${r.serial()}`,
    district: districts[i % 5],
    grantor: r.firm(),
    kind: r.pick(['Mortgage', 'Easement', 'Release']),
  }));
  const dead = h.plain ? undefined : 'Northern';
  const form = (q) =>
    `<h1>Deeds index</h1>${h.form('/deeds', [h.select('Registry district', 'district', districts, q.district)])}`;
  return {
    look: { name: 'Land Records Portal', nav: ['Fees', 'Offices'], footer: ['Disclaimer'] },
    unreachable: !h.plain,
    records: all
      .filter((e) => e.district !== dead)
      .map(({ key, grantor, kind }) => ({ key, values: { grantor, kind } })),
    routes: {
      '/': form,
      '/deeds': (q) => {
        if (dead && q.district === dead)
          return `${form(q)}<div class="msg">The district's server did not respond, so its index could not be searched.</div>`;
        const hits = all.filter((e) => e.district === q.district);
        return `${form(q)}<div class="msg">${hits.length} instruments</div>${h.table(
          ['Instrument', 'Grantor', 'Type'],
          hits.map((e) => h.tr([e.key, e.grantor, e.kind])),
        )}`;
      },
    },
  };
};
