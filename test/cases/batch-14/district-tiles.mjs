// A Vietnamese directory of guest houses opens on a grid of picture tiles, one for each district, and nothing else.
// A tile leads to that district's cards, in pages where there are many. The user expects all the districts together.
export default (h) => {
  const r = h.random(1406);
  const districts = ['Mây Trắng', 'Suối Ngọc', 'Đồi Sim', 'Bến Trúc', 'Lũng Sương', 'Cồn Lau', 'Gò Quế'];
  const houses = [27, 9, 41, 2, 18, 33, 14].flatMap((count, at) =>
    h.times(count, () => ({
      key: `LT${r.serial()}`,
      values: {
        name: `Nhà nghỉ ${r.pick(['Hoa', 'Trăng', 'Gió', 'Nắng'])} ${r.pick(['Mai', 'Biển', 'Núi', 'Thu', 'Xuân'])}`,
        district: districts[at],
        rooms: `${r.int(4, 36)} phòng`,
      },
    })),
  );
  const cards = (title, list, q) => {
    const p = h.paged(list, q, { path: h.plain ? '/' : '/dia-ban.php', size: 12, previous: 'Trước', next: 'Sau' });
    return `<h1>${title}</h1><div class="luoi">${p.items
      .map(
        ({ key, values }) => `<div class="co-so">
<h3>${values.name}</h3><p>Mã số: ${key}</p><p>Huyện: ${values.district}</p><p>Quy mô: ${values.rooms}</p></div>`,
      )
      .join('')}</div>${p.pager}`;
  };
  const tiles = districts.map(
    (name, at) => `<div class="col-4"><a class="o" href="/dia-ban.php?ma=${at * 3 + 611}">
<img src="/img/h${at}.svg" alt=""><span>Huyện ${name}</span></a></div>`,
  );
  const title = 'Danh bạ cơ sở lưu trú';
  return {
    look: {
      lang: 'vi',
      name: 'Sở Du lịch Lũng Sương',
      nav: ['Giới thiệu', 'Tin tức', 'Văn bản'],
      footer: ['Liên hệ', 'Sơ đồ trang'],
    },
    records: houses,
    routes: {
      '/': (q) => (h.plain ? cards(title, houses, q) : `<h1>${title}</h1><div class="row">${tiles.join('')}</div>`),
      '/dia-ban.php': (q) => {
        const name = districts[(q.ma - 611) / 3];
        if (!name) return { status: 404, main: '<h1>Không tìm thấy trang</h1>' };
        return cards(
          `Huyện ${name}`,
          houses.filter((house) => house.values.district === name),
          q,
        );
      },
    },
  };
};
