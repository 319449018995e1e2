// A Vietnamese list of audit firms is one page of cards in three sections: operating, suspended and closed. Only the
// section's title says which a firm is. The user expects that title in each row.
export default (h) => {
  const r = h.random(1518);
  const sections = [
    ['Đang hoạt động', 57],
    ['Tạm đình chỉ', 4],
    ['Đã giải thể', 16],
  ];
  const firms = sections.flatMap(([standing, count]) =>
    h.times(count, () => ({
      key: `KT${r.serial()}`,
      values: {
        name: `Kiểm toán ${r.pick(['Sen', 'Trúc', 'Hạc', 'Mây'])} ${r.pick(['Bạc', 'Biếc', 'Ngà', 'Lam'])}`,
        staff: `${r.int(5, 80)} người`,
        standing,
      },
    })),
  );
  const cards = (list) =>
    `<div class="ds">${list
      .map(
        ({ key, values }) => `<div class="dn"><h4>${values.name}</h4>
<p>Giấy phép: ${key}</p><p>Nhân sự: ${values.staff}</p>${h.plain ? `<p>Tình trạng: ${values.standing}</p>` : ''}</div>`,
      )
      .join('')}</div>`;
  const panels = sections.map(
    ([standing]) => `<section class="panel"><div class="panel-heading"><h2>${standing}</h2>
</div>${cards(firms.filter(({ values }) => values.standing === standing))}</section>`,
  );
  return {
    look: { lang: 'vi', name: 'Hội Kiểm toán Bến Trúc', nav: ['Hội viên', 'Đào tạo'], footer: ['Liên hệ'] },
    records: firms,
    routes: { '/': () => `<h1>Doanh nghiệp kiểm toán</h1>${h.plain ? cards(firms) : panels.join('')}` },
  };
};
