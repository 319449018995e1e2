// A Japanese register prints the reading in small kana above each part of a name, as ruby. The user expects each name
// whole, as it stands on the line, without the readings run in between its parts.
export default (h) => {
  const r = h.random(1720);
  const starts = [
    ['霧沢', 'きりさわ'],
    ['朝凪', 'あさなぎ'],
    ['楓野', 'かえでの'],
    ['月見坂', 'つきみざか'],
    ['鶴森', 'つるもり'],
  ];
  const ends = [
    ['建設', 'けんせつ'],
    ['工務店', 'こうむてん'],
    ['土木', 'どぼく'],
    ['電設', 'でんせつ'],
  ];
  const all = h.times(91, () => ({
    key: `第${r.serial()}号`,
    parts: [r.pick(starts), r.pick(ends)],
    town: r.pick(['東雲野市', '若葉沢町', '星ヶ森村']),
    date: `令和${r.int(2, 7)}年${r.int(1, 12)}月${r.int(1, 28)}日`,
  }));
  const name = (x) => x.parts.map(([text]) => text).join('');
  const ruby = (x) =>
    x.parts.map(([text, kana]) => `<ruby>${text}<rp>(</rp><rt>${kana}</rt><rp>)</rp></ruby>`).join('');
  const page = (q) => {
    const p = h.paged(all, q, { path: '/', previous: '前へ', next: '次へ' });
    const rows = p.items.map((x) => h.tr([x.key, h.plain ? name(x) : ruby(x), x.town, x.date]));
    return `<div id="tmp_contents"><h1>建設業許可業者一覧</h1><p>${all.length}件中 ${p.first}～${p.last}件を表示</p>
${h.table(['許可番号', '商号', '所在地', '許可年月日'], rows, ' class="datatable"')}${p.pager}</div>`;
  };
  return {
    look: {
      name: '朝霧県 県土整備部',
      lang: 'ja',
      nav: ['くらし', 'しごと', '県政情報'],
      footer: ['サイトマップ', 'お問い合わせ'],
    },
    records: all.map((x) => ({ key: x.key, values: { name: name(x), town: x.town, date: x.date } })),
    routes: { '/': page },
  };
};
