// A Japanese list of protected buildings that prints readings above the hard parts of names and places, as ruby. The
// user expects each name and place as it is written on the line, without the readings mixed into it.
export default (h) => {
  const r = h.random(1222);
  const places = [
    ['霧笹', 'きりざさ'],
    ['鷺洲野', 'さぎすの'],
    ['榧淵', 'かやぶち'],
    ['朧坂', 'おぼろざか'],
    ['楡窪', 'にれくぼ'],
  ];
  const owners = [['神社'], ['観音寺'], ['家住宅'], ['八幡宮']];
  const parts = [['拝殿', 'はいでん'], ['鐘楼', 'しょうろう'], ['庫裏', 'くり'], ['土蔵', 'どぞう'], ['表門']];
  const all = h.times(76, () => ({
    key: `K-${r.serial()}`,
    name: [r.pick(places), r.pick(owners), r.pick(parts)],
    place: [['大字'], r.pick(places), [`${r.int(12, 980)}番地`]],
    period: r.pick(['室町時代', '江戸時代前期', '江戸時代後期', '明治時代']),
    date: `平成${r.int(2, 30)}年${r.int(1, 12)}月${r.int(1, 28)}日`,
  }));
  const bare = (pieces) => pieces.map(([text]) => text).join('');
  const ruby = (pieces) =>
    pieces
      .map(([text, reading]) =>
        reading && !h.plain ? `<ruby>${text}<rp>（</rp><rt>${reading}</rt><rp>）</rp></ruby>` : text,
      )
      .join('');
  const page = (q) => {
    const p = h.paged(all, q, { path: '/', size: 30, previous: '前へ', next: '次へ' });
    const rows = p.items.map((b) => h.tr([b.key, h.link(b.key, ruby(b.name)), ruby(b.place), b.period, b.date]));
    return `<p id="pankuzu"><a href="/">ホーム</a> &gt; 文化・スポーツ &gt; 文化財</p><div id="tmp_contents">
<h1>市指定文化財（建造物）一覧</h1><p>全${all.length}件中 ${p.first}～${p.last}件を表示</p>
${h.table(['指定番号', '名称', '所在地', '時代', '指定年月日'], rows, ' class="datatable"')}${p.pager}</div>`;
  };
  return {
    look: {
      lang: 'ja',
      name: '霧笹市教育委員会',
      nav: ['くらし', '子育て・教育', '文化・スポーツ', '市政情報'],
      footer: ['サイトマップ', '個人情報の取り扱い', 'お問い合わせ'],
      aside: '<aside><h2>このページの担当</h2><p>生涯学習課 文化財係</p></aside>',
    },
    records: all.map(({ key, name, place, period, date }) => ({
      key,
      values: { name: bare(name), place: bare(place), period, date },
    })),
    routes: { '/': page },
  };
};
