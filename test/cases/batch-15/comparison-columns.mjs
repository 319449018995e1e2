// A Japanese list of care homes is a comparison chart, five homes to a page: their names run across the head, and
// each line below is one attribute. The user expects a row for each home.
export default (h) => {
  const r = h.random(1521);
  const homes = h.times(63, () => ({
    key: `KH${r.serial()}`,
    values: {
      name: r.pick(['こもれび', 'せせらぎ', 'やまびこ', 'あさつゆ']) + r.pick(['の家', '苑', 'の里', '荘']),
      town: r.pick(['霞野町', '汐見原市', '鶴森村']),
      beds: `${r.int(18, 120)}名`,
      opened: `${r.int(1988, 2024)}年`,
    },
  }));
  const labels = ['事業所番号', '所在地', '定員', '開設'];
  const facts = ({ key, values }) => [key, values.town, values.beds, values.opened];
  const chart = (list) =>
    h.plain
      ? h.table(
          ['施設名', ...labels],
          list.map((home) => h.tr([home.values.name, ...facts(home)])),
        )
      : h.table(
          ['施設名', ...list.map((home) => home.values.name)],
          labels.map((label, i) => h.tr([`<b>${label}</b>`, ...list.map((home) => facts(home)[i])])),
          ' class="hikaku"',
        );
  return {
    look: { lang: 'ja', name: '汐見原地域介護情報', nav: ['制度案内', '相談窓口'], footer: ['お問い合わせ'] },
    records: homes,
    routes: {
      '/': (q) => {
        const p = h.paged(homes, q, { path: '/', size: 5, previous: '前へ', next: '次へ' });
        return `<h1>介護施設の比較</h1><p>全${homes.length}件</p>${chart(p.items)}${p.pager}`;
      },
    },
  };
};
