// A Chinese list pasted from a spreadsheet merges cells downwards: the district at the left, and the inspecting office
// at the right, over runs of different lengths. The title is the table's first line. Each row should have the values
// of the merged cells beside it.
export default (h) => {
  const r = h.random(9113);
  const all = ['青河区', '白塔区', '临溪县', '东岭县', '云湖区'].flatMap((district) =>
    ['第一监管所', '第二监管所', '第三监管所'].flatMap((office) =>
      h.times(r.int(1, 9), () => ({
        key: `JY${r.serial()}`,
        district,
        office: district.slice(0, 2) + office,
        name: `${r.pick(['春晖', '金穗', '安康', '福泰', '明德'])}${r.pick(['食品厂', '餐饮店', '超市', '茶行'])}`,
        grade: r.pick(['优秀', '良好', '一般']),
      })),
    ),
  );
  const merged = (e, i, f) =>
    h.plain
      ? `<td>${e[f]}</td>`
      : all[i - 1]?.[f] === e[f]
        ? ''
        : `<td rowspan="${all.filter((x) => x[f] === e[f]).length}">${e[f]}</td>`;
  const rows = all.map(
    (e, i) =>
      `<tr><td>${i + 1}</td>${merged(e, i, 'district')}<td><p><span>${e.name}</span></p></td><td>${e.key}</td>
        <td>${e.grade}</td>${merged(e, i, 'office')}</tr>`,
  );
  return {
    look: {
      name: '岚州市市场监督管理局',
      lang: 'zh-CN',
      nav: ['首页', '政务公开', '办事服务'],
      footer: ['网站地图', '联系我们'],
    },
    never: ['单位名称'],
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': () =>
        `<h1>食品经营单位等级公示</h1><p>发布时间：2025-11-04 来源：食品科</p>
          <table border="1">${h.plain ? '' : '<tr><td colspan="6"><b>2025年度评定名单</b></td></tr>'}${h.tr(
            ['序号', '区县', '单位名称', '许可证号', '等级', '监管单位'].map((t) => `<b>${t}</b>`),
          )}${rows.join('')}</table>`,
    },
  };
};
