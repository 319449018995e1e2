// A Norwegian list of medicine shortages folds each into a <details> whose summary is only the product. The case
// number and the rest show on opening it. Three help topics below are folded in the same way. The user expects a row
// for each shortage, with the folded values, and no help topics.
export default (h) => {
  const r = h.random(1415);
  const shortages = h.times(88, () => ({
    key: `LM-${r.serial()}`,
    values: {
      product: `${r.pick(['Fjelo', 'Norvi', 'Brisa', 'Tin'])}${r.pick(['zan', 'prex', 'lid'])} ${r.int(1, 40) * 5} mg`,
      cause: r.pick(['Råstoffmangel', 'Økt etterspørsel', 'Forsinket levering']),
      back: `uke ${r.int(2, 50)}`,
    },
  }));
  const fold = (summary, inside) =>
    `<details class="utvid"${h.plain ? ' open' : ''}><summary>${summary}</summary><div>${inside}</div></details>`;
  const help = `<h2>Hjelp</h2><div>${[
    fold('Hva gjør jeg når apoteket er tomt?', '<p>Spør om en annen pakning.</p>'),
    fold('Hvem melder fra om mangel?', '<p>Det gjør leverandøren.</p>'),
    fold('Når oppdateres listen?', '<p>Hver mandag.</p>'),
  ].join('')}</div>`;
  const list = (q) => {
    const p = h.paged(shortages, q, { path: '/', size: 16, previous: 'Forrige', next: 'Neste' });
    const folds = p.items.map(({ key, values }) =>
      fold(
        values.product,
        `<p><strong>Saksnummer:</strong> ${key}</p>
<p><strong>Årsak:</strong> ${values.cause}</p><p><strong>Ventes tilbake:</strong> ${values.back}</p>`,
      ),
    );
    return `<h1>Meldte mangler</h1><div>${folds.join('')}</div>${p.pager}${h.plain ? '' : help}`;
  };
  return {
    look: {
      lang: 'nb',
      name: 'Legemiddelkontoret i Tindvik',
      nav: ['Pasienter', 'Apotek', 'Om oss'],
      footer: ['Personvern', 'Kontakt'],
    },
    records: shortages,
    routes: { '/': list },
  };
};
