// A chain's directory has no form. It lists provinces, each province lists its towns, and each town lists its stores.
// Every link has a count, and the first page gives the total. The user expects one row for each store, and none for a
// province or a town.
export default (h) => {
  const r = h.random(1213);
  const provinces = ['East Marches', 'Highmoor', 'Lakeland', 'Saltings', 'West Marches'];
  const towns = [...new Set(h.times(60, r.place))]
    .slice(0, 24)
    .sort((a, b) => (a < b ? -1 : Number(a > b)))
    .map((name, i) => ({ name, province: provinces[i % 5] }));
  const all = towns.flatMap((town) =>
    h.times(r.pick([1, 2, 3, 4, 6]), () => ({
      key: String(r.serial()),
      town,
      street: `${r.int(3, 480)} ${r.pick(['Market Street', 'Station Road', 'Canal Way', 'Orchard Parade'])}`,
      phone: `555-01${r.int(10, 99)}`,
    })),
  );
  const path = (...names) => `/stores/${names.join('/').toLowerCase().replaceAll(' ', '-')}`;
  const links = (items) => `<ul class="Directory-links">${items
    .map(
      ([to, text, count]) => `<li class="Directory-item">
<a class="Directory-link" href="${to}">${text}</a> <span class="Directory-count">(${count})</span></li>`,
    )
    .join('')}
</ul>`;
  const teasers = (stores) =>
    `<ul class="Directory-teasers">${stores
      .map(
        (s) => `<li><article class="Teaser">
<h2 class="Teaser-title">${h.link(s.key, `Store ${s.key}`)}</h2><address><div class="Address-line">${s.street}</div>
<div class="Address-city">${s.town.name}</div></address><div class="Teaser-phone">${s.phone}</div></article></li>`,
      )
      .join('')}</ul>`;
  const crumbs = (...rest) => `<nav class="Crumbs"><a href="/">All stores</a> / ${rest.join(' / ')}</nav>`;
  const inTown = (town) => all.filter((s) => s.town === town);
  const routes = {
    '/': () =>
      `<h1>${all.length} Kettle &amp; Trowel stores</h1>${
        h.plain
          ? teasers(all)
          : links(provinces.map((name) => [path(name), name, all.filter((s) => s.town.province === name).length]))
      }`,
  };
  for (const name of provinces) {
    routes[path(name)] = () => `${crumbs(name)}<h1>Stores in ${name}</h1>
${links(towns.filter((t) => t.province === name).map((t) => [path(name, t.name), t.name, inTown(t).length]))}`;
  }
  for (const t of towns) {
    routes[path(t.province, t.name)] = () => `${crumbs(`<a href="${path(t.province)}">${t.province}</a>`, t.name)}
<h1>Stores in ${t.name}</h1>${teasers(inTown(t))}`;
  }
  return {
    look: {
      name: 'Kettle &amp; Trowel',
      nav: ['Garden', 'Kitchen', 'Tools', 'Offers', 'Gift cards'],
      footer: ['Returns', 'Delivery', 'Work with us', 'Privacy'],
    },
    records: all.map(({ key, town, street, phone }) => ({ key, values: { street, phone, town: town.name } })),
    routes,
  };
};
