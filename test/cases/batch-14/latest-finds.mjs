// A Swedish lost property office shows only its 100 latest finds, and gives 100 as the count. Finds are numbered from
// 1 and the last one shown is number 71, so older ones exist out of reach. Later 30 come in and push 30 off the end.
// The user expects no claim of completeness, 30 additions, and no removals.
export default (h) => {
  const r = h.random(1408);
  const finds = h.times(200, (i) => ({
    key: `HG-${String(i + 1).padStart(4, '0')}`,
    values: {
      thing: `${r.pick(['Svart', 'Röd', 'Grön', 'Blå'])} ${r.pick(['ryggsäck', 'mössa', 'plånbok', 'jacka', 'cykel'])}`,
      line: `Linje ${r.int(2, 48)}`,
      day: new Date(Date.UTC(2025, 4, 2 + i)).toISOString().slice(0, 10),
    },
  }));
  let received = 170;
  const known = () => finds.slice(h.plain ? 0 : 70, received);
  const list = (q) => {
    const visible = finds.slice(h.plain ? 0 : received - 100, received).reverse();
    const p = h.paged(visible, q, { path: '/', size: 25, previous: 'Föregående', next: 'Nästa' });
    const cards = p.items.map(
      ({ key, values }) => `<article class="fynd"><h2>${values.thing}</h2><dl>
<dt>Löpnummer</dt><dd>${key}</dd><dt>Hittad på</dt><dd>${values.line}</dd><dt>Inlämnad</dt><dd>${values.day}</dd>
</dl></article>`,
    );
    return `<h1>Hittegods</h1><p role="status">${visible.length} träffar</p>${cards.join('')}${p.pager}`;
  };
  return {
    look: {
      lang: 'sv',
      name: 'Alnäsbygdens Trafik',
      nav: ['Tidtabeller', 'Biljetter', 'Kundservice'],
      footer: ['Om kakor', 'Kontakt'],
    },
    unreachable: !h.plain,
    records: known(),
    routes: { '/': list },
    then: {
      change() {
        received = 200;
        return known();
      },
      added: finds.slice(170).map((find) => find.key),
    },
  };
};
