// Each Dutch notice has its date drawn as a calendar leaf, with day, month and year in three boxes. The user expects
// all three parts in the notice's row.
export default (h) => {
  const r = h.random(9161);
  const look = {
    name: 'Gemeente Oosterveen',
    lang: 'nl',
    nav: ['Nieuws', 'Loket', 'Bestuur'],
    footer: ['Proclaimer', 'Contact'],
  };
  const all = h.times(66, () => ({
    key: `Z-${r.serial()}`,
    title: `${r.pick(['Dakkapel', 'Kappen boom', 'Uitrit'])} aan de ${r.place()}laan`,
    when: [String(r.int(10, 28)), r.pick(['jan', 'mrt', 'mei', 'okt']), r.pick(['2024', '2025'])],
  }));
  const leaf = ([day, month, year]) =>
    h.plain
      ? `${day} ${month} ${year}`
      : `<div class="dag">${day}</div><div class="maand">${month}</div><div class="jaar">${year}</div>`;
  const item = (x) => `<div class="media"><div class="media-left">${leaf(x.when)}</div><div class="media-body">
  <h3>${h.link(x.key, x.title)}</h3><p>Zaaknummer: ${x.key}</p></div></div>`;
  const page = (q) => {
    const p = h.paged(all, q, { path: '/', size: 15, previous: 'Vorige', next: 'Volgende' });
    return `<h1>Bekendmakingen</h1><p>${all.length} resultaten</p>${p.items.map(item).join('')}${p.pager}`;
  };
  const routes = { '/': page };
  return { look, records: all.map((x) => ({ key: x.key, values: { title: x.title, when: x.when } })), routes };
};
