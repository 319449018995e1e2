// A Chinese list is a set of static files, index.html, index_1.html and so on. The pager is not in the markup: a
// script writes it from the number of pages. Every notice should be a row.
export default (h) => {
  const r = h.random(4009);
  const all = h
    .times(96, () => ({
      key: `ZB${r.serial()}`,
      date: r.day('2024-06-01', '2025-11-01'),
      title: `${r.pick(['东湖', '南桥', '西岭'])}${r.pick(['小学', '卫生院', '污水厂'])}${r.pick(['改造', '扩建'])}工程中标公告`,
    }))
    .sort(h.newestFirst);
  const file = (n) => (n === 0 ? 'index.html' : `index_${n}.html`);
  const writer = `function createPageHTML(count, at, name, ending) {
    var to = function (n, text) {
      return ' <a href="' + name + (n ? '_' + n : '') + '.' + ending + '">' + text + '</a>';
    };
    document.write('第' + (at + 1) + '页 共' + count + '页');
    if (at > 0) document.write(to(0, '首页') + to(at - 1, '上一页'));
    if (at < count - 1) document.write(to(at + 1, '下一页') + to(count - 1, '尾页'));
  }`;
  const page = (at) => {
    const items = all
      .slice(at * 15, at * 15 + 15)
      .map((e) => `<li>${h.link(e.key, `[${e.key}] ${e.title}`)}<span>${e.date}</span></li>`);
    const written = `<script src="/page.js"></script><script>createPageHTML(7, ${at}, "index", "html");</script>`;
    const plain = at < 6 ? `<a href="${file(at + 1)}">下一页</a>` : '';
    return `<h2>中标公告</h2><ul class="news_list">${items.join('')}</ul>
      <div class="page">${h.plain ? plain : written}</div>`;
  };
  return {
    look: { lang: 'zh', name: '云溪市公共资源交易中心', nav: ['政策法规', '办事指南'], footer: ['联系我们'] },
    start: '/zbgg/index.html',
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': () => '<h1>Welcome</h1><p><a href="/zbgg/index.html">Public records</a></p>',
      '/page.js': () => ({ headers: { 'content-type': 'text/javascript; charset=utf-8' }, body: writer }),
      ...Object.fromEntries(h.times(7, (n) => [`/zbgg/${file(n)}`, () => page(n)])),
    },
  };
};
