// A Vietnamese list has no total, and shows visitors only three pages. The fourth is an ordinary page which says that
// the free allowance is used up. The table must not be called complete.
export default (h) => {
  const r = h.random(6013);
  const all = h.times(150, () => ({
    key: `DN${r.serial()}`,
    name: `Công ty TNHH ${r.place()}`,
    town: r.pick(['Huế', 'Đà Nẵng', 'Cần Thơ']),
  }));
  const page = (q) => {
    const at = Math.max(1, Number.parseInt(q.trang) || 1);
    if (at > 3 && !h.plain)
      return '<h1>Danh sách doanh nghiệp</h1><p>Bạn đã hết lượt xem miễn phí. Vui lòng liên hệ để xem các trang còn lại.</p>';
    const items = all
      .slice(at * 20 - 20, at * 20)
      .map((e) => `<div class="dn"><h3>${e.name}</h3><p>Mã số: ${e.key}</p><p>Tỉnh: ${e.town}</p></div>`);
    return `<h1>Danh sách doanh nghiệp</h1>${items.join('')}${at * 20 < all.length ? `<a href="/?trang=${at + 1}">Trang sau</a>` : ''}`;
  };
  return {
    look: { name: 'Tra cứu doanh nghiệp', lang: 'vi', nav: ['Giới thiệu', 'Tin tức'], footer: ['Liên hệ'] },
    unreachable: !h.plain,
    records: all.slice(0, h.plain ? all.length : 60).map(({ key, ...values }) => ({ key, values })),
    routes: { '/': page },
  };
};
