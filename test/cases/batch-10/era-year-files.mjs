// A Japanese page shows this fiscal year's bids. Under the table, links named by era year lead to a file for each
// earlier year. The user expects the bids of all years.
export default (h) => {
  const r = h.random(10077);
  const look = {
    name: '北浜市 入札結果',
    lang: 'ja',
    nav: ['ホーム', 'くらし', '事業者向け'],
    footer: ['サイトマップ', 'お問い合わせ'],
  };
  const years = [
    ['/', '令和7年度'],
    ['/r06.html', '令和6年度'],
    ['/r05.html', '令和5年度'],
    ['/h30.html', '平成30年度'],
  ];
  const all = h.times(112, (i) => ({
    key: `K-${r.serial()}`,
    work: `${r.pick(['本町', '港南', '桜台'])}${r.pick(['道路補修工事', '配水管更新工事', '公園整備工事'])}`,
    firm: `株式会社${r.pick(['山川', '北浜', '青葉'])}${r.pick(['建設', '土木'])}`,
    year: h.plain ? 0 : i % 4,
  }));
  const shown = h.plain ? years.slice(0, 1) : years;
  const page = (year) => {
    const rows = all.filter((x) => x.year === year).map((x) => h.tr([x.key, x.work, x.firm]));
    const others = shown
      .filter((_, i) => i !== year)
      .map(([to, name]) => `<li><a href="${to}">${name}の入札結果</a></li>`);
    return `<h1>${years[year][1]}の入札結果</h1>${h.table(['契約番号', '工事名', '落札者'], rows, ' class="datatable"')}
  ${others.length ? `<h2>他の年度</h2><ul>${others.join('')}</ul>` : ''}<p>お問い合わせ：財政部契約課</p>`;
  };
  const routes = Object.fromEntries(shown.map(([to], year) => [to, () => page(year)]));
  return { look, records: all.map((x) => ({ key: x.key, values: { work: x.work, firm: x.firm } })), routes };
};
