// A Japanese list prints the reading above each part of a name, as ruby. The user expects the name in one piece,
// without the reading run into it.
export default (h) => {
  const r = h.random(7020);
  const families = [
    ['山田', 'やまだ'],
    ['東海林', 'しょうじ'],
    ['五十嵐', 'いがらし'],
    ['小鳥遊', 'たかなし'],
  ];
  const given = [
    ['花子', 'はなこ'],
    ['大輔', 'だいすけ'],
    ['美咲', 'みさき'],
  ];
  const all = h.times(54, () => ({
    key: `G-${r.serial()}`,
    parts: [r.pick(families), r.pick(given)],
    office: `${r.pick(['北', '南', '中央'])}支部`,
  }));
  const ruby = ([text, reading]) => (h.plain ? text : `<ruby>${text}<rp>(</rp><rt>${reading}</rt><rp>)</rp></ruby>`);
  const page = (q) => {
    const p = h.paged(all, q, { path: '/', previous: '前へ', next: '次へ' });
    return `<h1>会員名簿</h1><p>全${all.length}件</p>${h.table(
      ['登録番号', '氏名', '所属'],
      p.items.map((e) => h.tr([e.key, e.parts.map(ruby).join(' '), e.office])),
    )}${p.pager}`;
  };
  return {
    look: { name: '青波県行政書士会', lang: 'ja', nav: ['ご案内', 'お知らせ'], footer: ['お問い合わせ'] },
    records: all.map((e) => ({
      key: e.key,
      values: { name: e.parts.map(([text]) => text).join(' '), office: e.office },
    })),
    routes: { '/': page },
  };
};
