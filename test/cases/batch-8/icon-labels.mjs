// A Thai directory labels its lines only with small pictures, for telephone, fax and district, and leaves out a line
// that it lacks. Telephone and fax numbers look alike, but should keep to their own columns.
export default (h) => {
  const r = h.random(8023);
  const number = () => (h.plain || r.next() < 0.65 ? `02-${r.int(200, 999)}-${r.int(1000, 9999)}` : undefined);
  const all = h.times(60, () => ({
    key: `TG-${r.serial()}`,
    name: `${r.pick(['สยาม', 'อันดามัน', 'ล้านนา'])}${r.pick(['ทัวร์', 'ท่องเที่ยว'])}`,
    phone: number(),
    fax: number(),
    district: r.pick(['บางรัก', 'ดุสิต', 'จตุจักร']),
  }));
  const labels = { phone: 'โทรศัพท์', fax: 'โทรสาร', district: 'เขต' };
  const card = (e) =>
    `<div class="agency"><h3>${e.name}</h3><p>${e.key}</p><ul>${Object.keys(labels)
      .filter((name) => e[name])
      .map((name) => `<li><img src="/img/${name}.png" alt="${labels[name]}"> ${e[name]}</li>`)
      .join('')}</ul></div>`;
  const page = (q) => {
    const p = h.paged(all, q, { path: '/', size: 15, previous: 'ก่อนหน้า', next: 'ถัดไป' });
    return `<h1>ผู้ประกอบธุรกิจนำเที่ยว</h1><p>ทั้งหมด ${all.length} รายการ</p>${p.items.map(card).join('')}${p.pager}`;
  };
  return {
    look: { name: 'ทะเบียนธุรกิจนำเที่ยว', lang: 'th', nav: ['ข่าว', 'แบบฟอร์ม'], footer: ['ติดต่อ'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: { '/': page },
  };
};
