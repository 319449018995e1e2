// Real values look like the marks for a missing one: the country code NA, the surnames Null and None, the class Nil.
// The user expects each as it is written.
export default (h) => {
  const r = h.random(6020);
  const all = h.times(64, () => ({
    key: `PL-${r.serial()}`,
    surname: !h.plain && r.next() < 0.3 ? r.pick(['Null', 'None', 'Nan', 'True']) : r.place(),
    country: r.pick(h.plain ? ['ZA', 'BW'] : ['NA', 'NO', 'ZA', 'BW']),
    limits: r.pick([h.plain ? 'Coastal' : 'Nil', 'Daylight only']),
  }));
  const page = (q) => {
    const p = h.paged(all, q, { path: '/', size: 25 });
    const items = p.items.map(
      (e) => `<section class="pilot"><h3>${e.key}</h3><dl><dt>Surname</dt><dd>${e.surname}</dd>
      <dt>Country code</dt><dd>${e.country}</dd><dt>Limitations</dt><dd>${e.limits}</dd></dl></section>`,
    );
    return `<h1>Validated pilot licences</h1><p>Showing ${p.first} to ${p.last} of ${all.length}</p>${items.join('')}${p.pager}`;
  };
  return {
    look: { name: 'Civil Aviation Office', nav: ['Aircraft', 'Personnel'], footer: ['Contact'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: { '/': page },
  };
};
