// After every fourth page a Dutch register answers 429 for two seconds, with Retry-After and a polite page in its
// usual dress. Waiting works. No total is stated. The user expects every charity.
export default (h) => {
  const r = h.random(1116);
  const all = h.times(149, () => ({
    key: `CH${r.serial()}`,
    name: `${r.place()} ${r.pick(['Hofje', 'Noodfonds', 'Dorpshuis', 'Speeltuin'])}`,
    income: `€ ${r.int(3, 480)}.${r.int(100, 999)}`,
    area: r.place(),
  }));
  let [served, until] = [0, 0];
  const page = (q) => {
    if (Date.now() < until) {
      const main = '<h1>Even geduld</h1><p>U opent pagina’s erg snel. Wacht twee seconden en probeer het opnieuw.</p>';
      return { status: 429, headers: { 'retry-after': '2' }, main };
    }
    if (++served % 4 === 0 && !h.plain) until = Date.now() + 2000;
    const p = h.paged(all, q, { path: '/', size: 15, previous: 'Vorige', next: 'Volgende' });
    const items = p.items.map(
      (c) => `<li class="list-group-item"><h2 class="h5">${h.link(c.key, c.name)}</h2>
<dl class="row"><dt class="col-4">Dossiernummer</dt><dd class="col-8">${c.key}</dd><dt class="col-4">Werkgebied</dt>
<dd class="col-8">${c.area}</dd><dt class="col-4">Baten</dt><dd class="col-8">${c.income}</dd></dl></li>`,
    );
    return `<h1>Erkende goede doelen</h1><ul class="list-group">${items.join('')}</ul>${p.pager}`;
  };
  return {
    look: {
      lang: 'nl',
      name: 'Bureau Toezicht Fondsen',
      nav: ['Erkenning', 'Jaarstukken', 'Melden'],
      footer: ['Cookies', 'Voorwaarden', 'Contact'],
    },
    records: all.map((c) => ({ key: c.key, values: { name: c.name, income: c.income, area: c.area } })),
    routes: { '/': page },
  };
};
