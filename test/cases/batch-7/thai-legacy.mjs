// A Thai search is in TIS-620, and its required menu of provinces has Thai values that must be sent back in that
// encoding. Every factory should be a row, in readable Thai.
export default (h) => {
  const r = h.random(7022);
  const provinces = ['เชียงใหม่', 'ขอนแก่น', 'ระยอง', 'สงขลา'];
  const all = h.times(82, () => ({
    key: `F3-${r.serial()}`,
    name: `บริษัท ${r.pick(['รุ่งเรือง', 'ไทยเจริญ', 'แสงทอง'])}${r.pick(['อาหาร', 'พลาสติก', 'การพิมพ์'])} จำกัด`,
    province: r.pick(provinces),
  }));
  const thai = h.charset('windows-874');
  const look = { name: 'ทะเบียนโรงงาน', lang: 'th', nav: ['ข่าวสาร', 'กฎหมาย'], footer: ['ติดต่อเรา'], head: '' };
  const send = (main) =>
    h.plain
      ? main
      : { headers: { 'content-type': 'text/html; charset=TIS-620' }, body: thai.bytes(h.furnished(look, main)) };
  const form = `<h1>ค้นหาโรงงาน</h1>${h.form('/result.asp', [h.select('จังหวัด', 'prov', provinces)], 'ค้นหา')}`;
  return {
    look,
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': () => send(form),
      '/result.asp': (q, { url }) => {
        const { prov } = h.plain ? q : thai.fields(url);
        const rows = all.filter((e) => e.province === prov).map((e) => h.tr(Object.values(e)));
        return send(form + (rows.length > 0 ? h.table(['เลขทะเบียน', 'ชื่อโรงงาน', 'จังหวัด'], rows) : '<p>ไม่พบข้อมูล</p>'));
      },
    },
  };
};
