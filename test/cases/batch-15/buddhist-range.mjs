// A Thai register of factory permits shows at most 40 matches. Its only filter is a range of dates, written as
// day/month/year in the Buddhist era (2024 is 2567), as in the results; a western year finds nothing.
// The user expects every permit.
export default (h) => {
  const r = h.random(1507);
  const era = h.plain ? 0 : 543;
  const written = (iso) => `${iso.slice(8)}/${iso.slice(5, 7)}/${Number(iso.slice(0, 4)) + era}`;
  const permits = h
    .times(168, () => ({
      key: `RG-${r.serial()}`,
      date: r.day('2020-01-01', '2025-11-30'),
      works: r.pick(['โรงสี', 'โรงน้ำแข็ง', 'โรงกลึง', 'โรงทอผ้า']) + r.pick(['ลมหนาว', 'ดาวเหนือ', 'ใบบัว', 'สายหมอก']),
    }))
    .sort(h.newestFirst);
  const ordinal = (text, blank) => {
    if (!text?.trim()) return blank;
    const parts = /^(\d{1,2})\/(\d{1,2})\/(\d{4})$/.exec(text.trim());
    return parts && parts[1] <= 31 && parts[2] <= 12 ? parts[3] * 10_000 + parts[2] * 100 + Number(parts[1]) : null;
  };
  const hint = ` placeholder="${written('2024-01-31')}"`;
  const search = (q) =>
    `<h1>ค้นหาใบอนุญาตโรงงาน</h1><p>ข้อมูลตั้งแต่ปี ${2020 + era}</p>${h.form(
      '/permit',
      [h.box('ตั้งแต่วันที่', 'sdate', q, hint), h.box('ถึงวันที่', 'edate', q, hint)],
      'ค้นหา',
    )}`;
  const results = (q) => {
    const [low, high] = [ordinal(q.sdate, 0), ordinal(q.edate, Infinity)];
    if (low === null || high === null) return `${search(q)}<p class="text-danger">รูปแบบวันที่ไม่ถูกต้อง</p>`;
    const found = permits.filter(({ date }) => ordinal(written(date)) >= low && ordinal(written(date)) <= high);
    if (found.length === 0) return `${search(q)}<p>ไม่พบข้อมูล</p>`;
    const cards = found.slice(0, 40).map(
      (permit) => `<div class="card"><h5>${permit.works}</h5>
<p>เลขที่: ${permit.key}</p><p>วันที่อนุญาต: ${written(permit.date)}</p></div>`,
    );
    const cut = found.length > 40 ? ' (แสดงเพียง 40 รายการแรก กรุณาระบุช่วงวันที่ให้แคบลง)' : '';
    return `${search(q)}<p>พบ ${found.length} รายการ${cut}</p><div>${cards.join('')}</div>`;
  };
  return {
    look: { lang: 'th', name: 'สำนักงานอุตสาหกรรมสายหมอก', nav: ['ข่าวสาร', 'บริการ'], footer: ['ติดต่อเรา'] },
    records: permits.map(({ key, works, date }) => ({ key, values: { works, date: written(date) } })),
    routes: { '/': search, '/permit': results },
  };
};
