// A Chinese list of penalties kept as static files: index.html, then index_1.html and on. The pager is written by a
// script from a page count, so the markup has no link. The user expects every decision, with its date.
export default (h) => {
  const r = h.random(1312);
  const all = h
    .times(133, () => ({
      key: `QH${r.serial()}`,
      date: r.day('2023-01-01', '2025-11-30'),
      firm: `${r.pick(['青禾', '远岚', '澄川', '柏溪', '望舒'])}${r.pick(['建材', '印染', '食品', '机械'])}有限公司`,
    }))
    .sort(h.newestFirst);
  const file = (n) => `index${n ? `_${n}` : ''}.html`;
  const script = `function writePager(count, now, stem, ext) {
  var to = function (n, text) {
    return '<a href="' + stem + (n ? '_' + n : '') + '.' + ext + '">' + text + '</a> ';
  };
  document.write('共' + count + '页 第' + (now + 1) + '页 ');
  if (now > 0) document.write(to(0, '首页') + to(now - 1, '上一页'));
  if (now < count - 1) document.write(to(now + 1, '下一页') + to(count - 1, '尾页'));
}`;
  const page = (n) => () => {
    const items = all
      .slice(n * 15, n * 15 + 15)
      .map(
        (d) => `<li>${h.link(d.key, `行政处罚决定书（${d.key}）：${d.firm}`)}<span class="time">${d.date}</span></li>`,
      );
    const pager = h.plain
      ? n < 8
        ? `<a href="${file(n + 1)}">下一页</a>`
        : ''
      : `<script src="/js/page.js"></script><script>writePager(9, ${n}, "index", "html");</script>`;
    return `<div class="position">当前位置：<a href="/">首页</a> &gt; 行政处罚</div><div class="right_box">
<h1>行政处罚</h1><ul class="news_list">${items.join('\n')}</ul><div class="page">${pager}</div></div>`;
  };
  return {
    look: {
      lang: 'zh-CN',
      name: '青禾市生态环境局',
      nav: ['机构职能', '政务公开', '办事服务'],
      footer: ['网站地图', '联系我们'],
    },
    start: '/xzcf/index.html',
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': () => '<h1>首页</h1><a href="/xzcf/index.html">行政处罚</a>',
      '/xzcf/': page(0),
      '/js/page.js': () => ({ headers: { 'content-type': 'text/javascript; charset=utf-8' }, body: script }),
      ...Object.fromEntries(h.times(9, (n) => [`/xzcf/${file(n)}`, page(n)])),
    },
  };
};
