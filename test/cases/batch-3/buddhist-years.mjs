// A Thai list of tenders writes dates with a short month and the Buddhist year, as 5 ม.ค. 2568, and its titles have no
// spaces. Its pager and count are in Thai. Every tender should be a row, with its date as it is shown.
export default (h) => {
  const r = h.random(3020);
  const months = 'ม.ค. ก.พ. มี.ค. เม.ย. พ.ค. มิ.ย. ก.ค. ส.ค. ก.ย. ต.ค. พ.ย. ธ.ค.'.split(' ');
  const thai = (iso) => `${Number(iso.slice(8))} ${months[iso.slice(5, 7) - 1]} ${Number(iso.slice(0, 4)) + 543}`;
  const all = h.times(92, () => {
    const date = r.day('2023-01-01', '2025-11-01');
    return {
      key: `P${r.serial()}`,
      title: r.pick(['จ้างปรับปรุง', 'จ้างก่อสร้าง', 'จ้างซ่อมแซม']) + r.pick(['ถนน', 'อาคารเรียน', 'ระบบประปา']),
      budget: `${r.int(100, 990)},000 บาท`,
      date: h.plain ? date : thai(date),
    };
  });
  const page = (q) => {
    const p = h.paged(all, q, { path: '/', previous: 'ก่อนหน้า', next: 'ถัดไป' });
    const head = ['เลขที่โครงการ', 'ชื่อโครงการ', 'งบประมาณ', 'วันที่ประกาศ'];
    return `<h1>ประกาศจัดซื้อจัดจ้าง ปี 2566-2568</h1>${h.table(
      head,
      p.items.map((e) => h.tr(Object.values(e))),
    )}
      <p>ทั้งหมด ${all.length} รายการ</p>${p.pager}`;
  };
  return {
    look: { lang: 'th', name: 'เทศบาลตำบลริมธาร', nav: ['ข่าวสาร', 'บริการ'], footer: ['ติดต่อเรา'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: { '/': page },
  };
};
