// A Hebrew list of tenders has a box of "closing soon" above it on every page, which repeats four of its entries in
// the same markup with a badge. Each tender should be one row.
export default (h) => {
  const r = h.random(6024);
  const all = h.times(63, () => ({
    key: `MK-${r.serial()}`,
    title: `${r.pick(['שיפוץ', 'אחזקת', 'הקמת'])} ${r.pick(['בית ספר', 'גן ציבורי', 'מרכז קהילתי'])}`,
    unit: r.pick(['הנדסה', 'חינוך', 'רווחה']),
  }));
  const card = (e, badge = '') =>
    `<div class="tender">${badge}<h3>${h.link(e.key, e.title)}</h3><p>מספר: <bdi>${e.key}</bdi></p><p>אגף: ${e.unit}</p></div>`;
  const featured = [3, 22, 41, 60].map((i) => card(all[i], '<span class="badge">נסגר בקרוב</span>')).join('');
  const page = (q) => {
    const p = h.paged(all, q, { path: '/', size: 12, previous: 'הקודם', next: 'הבא' });
    return `<h1>מכרזים</h1>${h.plain ? '' : `<section><h2>נסגרים בקרוב</h2>${featured}</section>`}
      <section><h2>כל המכרזים (${all.length})</h2>${p.items.map((e) => card(e)).join('')}</section>${p.pager}`;
  };
  return {
    look: { name: 'מועצה אזורית נוף ים', lang: 'he', dir: 'rtl', nav: ['אודות', 'שירותים'], footer: ['נגישות'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: { '/': page },
  };
};
