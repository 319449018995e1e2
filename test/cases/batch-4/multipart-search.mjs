// A Vietnamese search is posted as multipart/form-data, and the server reads no other kind of body. A field of law
// must be chosen, and its value has accents. Every document should be a row.
export default (h) => {
  const r = h.random(4007);
  const fields = ['Đất đai', 'Giáo dục', 'Y tế', 'Xây dựng'];
  const all = h.times(90, () => ({
    key: `${r.serial()}/QĐ-UBND`,
    field: r.pick(fields),
    summary: [r.pick(['Phê duyệt', 'Điều chỉnh', 'Ban hành']), r.pick(['kế hoạch năm', 'quy chế', 'dự toán'])].join(
      ' ',
    ),
  }));
  const parts = (body) =>
    Object.fromEntries([...body.matchAll(/name="([^"]+)"\r\n(?:.+\r\n)*\r\n(.*)\r\n/g)].map((m) => m.slice(1)));
  const form = (f) => `<h1>Tra cứu văn bản</h1>
    <form method="post" action="/tra-cuu"${h.plain ? '' : ' enctype="multipart/form-data"'}>
    ${h.box('Trích yếu', 'tukhoa', f)} ${h.select('Lĩnh vực', 'linhvuc', [['', '-- Chọn --'], ...fields], f.linhvuc)}
    <button>Tìm kiếm</button></form>`;
  return {
    look: { lang: 'vi', name: 'Cổng thông tin huyện Sông Xanh', nav: ['Giới thiệu', 'Tin tức'], footer: ['Liên hệ'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': form,
      '/tra-cuu': (_, request) => {
        const f = h.plain ? request.form : parts(request.body);
        if (!f.linhvuc) return `${form(f)}<p>Vui lòng chọn lĩnh vực.</p>`;
        const rows = all
          .filter((e) => e.field === f.linhvuc && h.has(e.summary, f.tukhoa))
          .map((e) => h.tr(Object.values(e)));
        return `${form(f)}<p>Tìm thấy ${rows.length} văn bản</p>${h.table(['Số hiệu', 'Lĩnh vực', 'Trích yếu'], rows)}`;
      },
    },
  };
};
