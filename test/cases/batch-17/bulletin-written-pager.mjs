// A Chinese list of penalty notices, as static pages index.html, index_1.html and so on. The markup has no page links:
// a script call writes them. The user expects the notices of every page.
export default (h) => {
  const r = h.random(1714);
  const all = h
    .times(117, () => ({
      key: `QS-${r.serial()}`,
      date: r.day('2023-01-01', '2025-11-30'),
      title: `关于${r.pick(['青芦', '望禾', '澄岭', '栖岚'])}${r.pick(['食品', '建材', '物流'])}有限公司的行政处罚决定`,
    }))
    .sort(h.newestFirst);
  const pages = Math.ceil(all.length / 15);
  const file = (n) => `index${n ? `_${n}` : ''}.html`;
  const script = `function createPageHTML(count, at, name, ending) {
  var to = function (n, text) {
    return '<a href="' + name + (n ? '_' + n : '') + '.' + ending + '">' + text + '</a> ';
  };
  document.write('共' + count + '页 ' + (at ? to(0, '首页') + to(at - 1, '上一页') : '') + '<b>' + (at + 1) + '</b> ');
  if (at < count - 1) document.write(to(at + 1, '下一页') + to(count - 1, '尾页'));
}`;
  const page = (n) => {
    const items = all
      .slice(n * 15, n * 15 + 15)
      .map((x) => `<li><em>${x.key}</em> ${h.link(x.key, x.title)} <span class="date">${x.date}</span></li>`);
    const pager = h.plain
      ? n < pages - 1
        ? `<a href="${file(n + 1)}">下一页</a>`
        : ''
      : `<script src="/js/page.js"></script><script>createPageHTML(${pages}, ${n}, "index", "html");</script>`;
    return `<div class="dqwz">当前位置：政务公开 &gt; 行政处罚</div><ul class="list">${items.join('')}</ul>
<div class="fenye">${pager}</div>`;
  };
  return {
    look: {
      name: '青杉市市场监督管理局',
      lang: 'zh-CN',
      nav: ['机构概况', '政务服务', '互动交流'],
      footer: ['网站地图'],
    },
    start: '/xzcf/index.html',
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': () => '<a href="/xzcf/index.html">行政处罚</a>',
      '/js/page.js': () => ({ headers: { 'content-type': 'text/javascript; charset=utf-8' }, body: script }),
      ...Object.fromEntries(h.times(pages, (n) => [`/xzcf/${file(n)}`, () => page(n)])),
    },
  };
};
