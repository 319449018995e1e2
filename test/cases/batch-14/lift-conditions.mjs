// A transit operator lists its station lifts. Each lift's own page is headed by its condition, such as "Service
// unavailable", "Blocked" or "Down for maintenance". Those describe the lift and not the website, and the user
// expects them as values.
export default (h) => {
  const r = h.random(1413);
  const troubles = ['Service unavailable', 'Blocked', 'Down for maintenance', 'Authorization required'];
  const conditions = ['Running', ...(h.plain ? ['Being repainted', 'Half speed'] : troubles)];
  const lifts = h.times(52, () => ({
    key: `LF${r.serial()}`,
    values: { station: `${r.place()} Halt`, condition: r.pick(conditions), load: `${r.int(6, 20) * 75} kg` },
  }));
  const list = (q) => {
    const p = h.paged(lifts, q, { path: '/', size: 15 });
    const items = p.items.map(
      ({ key, values }) => `<li class="asset"><h3><a href="/lifts/${key}">Lift ${key}</a></h3>
<span class="station">${values.station}</span> <span class="load">${values.load}</span></li>`,
    );
    return `<h1>Station lifts</h1><p>${lifts.length} lifts</p><ul>${items.join('')}</ul>${p.pager}`;
  };
  const own =
    ({ key, values }) =>
    () =>
      `<h1>Lift ${key}</h1><div class="panel"><p class="label">Condition</p>
<h2 class="state">${values.condition}</h2></div><p><b>Station:</b> ${values.station}</p>
<p><b>Rated load:</b> ${values.load}</p>`;
  return {
    look: { name: 'Estuary Metro', nav: ['Journeys', 'Fares', 'Step-free travel'], footer: ['Byelaws', 'Feedback'] },
    args: ['--details'],
    records: lifts,
    routes: { '/': list, ...Object.fromEntries(lifts.map((lift) => [`/lifts/${lift.key}`, own(lift)])) },
  };
};
