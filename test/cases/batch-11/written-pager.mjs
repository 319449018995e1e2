// A Chinese list of penalty notices kept as static pages: index.html, index_1.html and so on. The markup has no page
// links; a short script writes them from the page count. The user expects the notices of all nine pages.
export default (h) => {
  const r = h.random(1211);
  const all = h
    .times(128, () => ({
      key: `QL${r.serial()}`,
      date: r.day('2022-03-01', '2025-11-25'),
      firm: `${r.pick(['澜岫', '汀禾', '砚川', '栖穗', '霁垣', '舟屿'])}${r.pick(['食品', '商贸', '建材', '药房'])}有限公司`,
      matter: r.pick(['销售过期食品', '发布虚假广告', '未明码标价', '使用未检定计量器具']),
    }))
    .sort(h.newestFirst);
  const pages = Math.ceil(all.length / 15);
  const file = (n) => (n ? `index_${n}.html` : 'index.html');
  const script = `function writePages(count, at, stem, ext) {
  var to = function (n, text) { return '<a href="' + stem + (n ? '_' + n : '') + '.' + ext + '">' + text + '</a> '; };
  document.write(at > 0 ? to(0, '首页') + to(at - 1, '上一页') : '');
  document.write('<span class="cur">' + (at + 1) + '</span> ');
  document.write(at + 1 < count ? to(at + 1, '下一页') + to(count - 1, '尾页') : '');
  document.write('共' + count + '页');
}`;
  const pager = (n) =>
    h.plain
      ? `第${n + 1}页 ${n + 1 < pages ? `<a href="${file(n + 1)}">下一页</a>` : ''} 共${pages}页`
      : `<script src="/js/fy.js"></script><script>writePages(${pages}, ${n}, "index", "html");</script>`;
  const item = (x) => `<li><span class="wh">${x.key}</span> ${h.link(x.key, x.firm)}
<span class="sy">${x.matter}</span> <span class="rq">${x.date}</span></li>`;
  const page = (n) => () =>
    `<div class="dqwz">当前位置：<a href="/">首页</a> &gt; 政务公开 &gt; 行政处罚</div>
<div class="lm_right"><h2>行政处罚公示</h2><ul class="xxlb">${all
      .slice(n * 15, n * 15 + 15)
      .map(item)
      .join('')}</ul>
<div class="fy">${pager(n)}</div></div>`;
  return {
    look: {
      lang: 'zh-CN',
      name: '青岫澜市市场监督管理局',
      nav: ['机构概况', '政务公开', '办事服务', '互动交流'],
      footer: ['网站地图', '联系我们', '隐私声明'],
    },
    start: '/zwgk/xzcf/index.html',
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': () => '<h1>欢迎访问</h1><p><a href="/zwgk/xzcf/index.html">行政处罚公示</a></p>',
      '/js/fy.js': () => ({ headers: { 'content-type': 'text/javascript; charset=utf-8' }, body: script }),
      ...Object.fromEntries(h.times(pages, (n) => [`/zwgk/xzcf/${file(n)}`, page(n)])),
    },
  };
};
