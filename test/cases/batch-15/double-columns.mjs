// A Korean list of pay car parks is laid out like a printed page: each line of the table holds two car parks, with
// a blank cell between, and the numbering runs down the left half first. The user expects one row for each car park.
export default (h) => {
  const r = h.random(1517);
  const parks = h
    .times(91, () => ({
      key: `P-${r.serial()}`,
      values: {
        name: `${r.pick(['버들', '노을', '샘터', '달맞이', '갈대'])}${r.pick(['시장', '공원', '나루', '광장'])} 주차장`,
        spaces: `${r.int(12, 340)}면`,
      },
    }))
    .sort((a, b) => a.key.localeCompare(b.key));
  const head = ['관리번호', '주차장명', '주차면수'];
  const cells = (park) => (park ? [park.key, park.values.name, park.values.spaces] : ['', '', '']);
  const half = Math.ceil(parks.length / 2);
  const grid = h.plain
    ? h.table(
        head,
        parks.map((park) => h.tr(cells(park))),
      )
    : h.table(
        [...head, '', ...head],
        h.times(half, (i) => h.tr([...cells(parks[i]), '', ...cells(parks[half + i])])),
      );
  return {
    look: { lang: 'ko', name: '버들시 시설관리공단', nav: ['공단소개', '이용안내'], footer: ['개인정보처리방침'] },
    records: parks,
    routes: { '/': () => `<h1>공영주차장 현황</h1><div class="tbl_wrap">${grid}</div>` },
  };
};
