// Hungarian product recalls appear as articles, latest first, with no form or count. One link below them, worded
// "what we recalled before this", carries the time of the last one shown. The user expects every recall.
export default (h) => {
  const r = h.random(1403);
  let moment = Date.UTC(2025, 10, 28, 9) / 1000;
  const recalls = h.times(103, () => {
    moment -= r.int(90_000, 800_000);
    return {
      key: `VH/${r.serial()}`,
      moment,
      product: `${r.pick(['Fakopáncs', 'Hajnalka', 'Szellő'])} ${r.pick(['vízforraló', 'roller', 'hajszárító'])}`,
      risk: r.pick(['Áramütés', 'Tűzveszély', 'Sérülésveszély']),
      day: `${new Date(moment * 1000).toISOString().slice(0, 10).replaceAll('-', '. ')}`,
    };
  });
  const stream = (q) => {
    const left = recalls.filter((recall) => recall.moment < (Number(q.eddig) || Infinity));
    const shown = left.slice(0, 12);
    const articles = shown.map(
      (recall) => `<article class="bejegyzes"><h2>${recall.product}</h2>
<time>${recall.day}.</time><p>Ügyszám: ${recall.key}</p><p>Kockázat: ${recall.risk}</p></article>`,
    );
    const words = h.plain ? 'Következő oldal' : 'Amit korábban visszahívtunk';
    const rel = h.plain ? ' rel="next"' : '';
    const onward = left.length > 12 ? `<a class="gomb"${rel} href="/?eddig=${shown[11].moment}">${words}</a>` : '';
    return `<h1>Termékvisszahívások</h1><section>${articles.join('')}</section><div class="also">${onward}</div>`;
  };
  return {
    look: {
      lang: 'hu',
      name: 'Nyárfási Termékbiztonsági Hivatal',
      nav: ['Vásárlóknak', 'Kereskedőknek', 'Hírek'],
      footer: ['Adatvédelem', 'Kapcsolat'],
    },
    records: recalls.map(({ key, product, risk, day }) => ({ key, values: { product, risk, day } })),
    routes: { '/': stream },
  };
};
