// A Chinese site says that it is in gb2312, and uses characters that only GBK has (堃, 喆, 镕), which browsers show.
// Its page links carry a Chinese word, percent-encoded in GBK. Every penalty should be a row, with readable text.
export default (h) => {
  const r = h.random(2021);
  const decoder = new TextDecoder('gbk');
  const codes = new Map();
  for (let code = 0x8140; code <= 0xfea0; code++)
    codes.set(decoder.decode(Uint8Array.of(code >> 8, code & 255)), [code >> 8, code & 255]);
  const encode = (text) =>
    Buffer.from(h.plain ? text : [...text].flatMap((c) => (c < '\x7f' ? c.charCodeAt(0) : codes.get(c))));
  const column = encode('行政处罚').toString('hex').toUpperCase().replace(/../g, '%$&');
  const all = h.times(84, () => ({
    key: `CF${r.serial()}`,
    firm: `${r.pick(['堃源', '喆丰', '镕兴', '青禾'])}${r.pick(['食品', '建材', '药业'])}有限公司`,
    reason: r.pick(['虚假宣传', '无证经营', '标签不合格']),
    date: r.day('2024-01-01', '2025-11-01'),
  }));
  const page = (q, { url }) => {
    const p = h.paged(all, q, { path: '' });
    const to = (n, text) => (n < 1 || n > p.pages ? text : `<a href="/?lm=${column}&amp;page=${n}">${text}</a>`);
    const items = p.items.map(
      (e) => `<li><span>${e.key}</span> ${h.link(e.key, e.firm)} <em>${e.reason}</em>
      <span class="rq">${e.date}</span></li>`,
    );
    const list =
      q.lm && !url.toUpperCase().includes(column)
        ? '栏目不存在'
        : `<ul class="list">${items.join('')}</ul>
      <div>共${all.length}条 第${p.page}/${p.pages}页 ${to(p.page - 1, '上一页')} ${to(p.page + 1, '下一页')}</div>`;
    return {
      headers: { 'content-type': `text/html; charset=${h.plain ? 'utf-8' : 'gb2312'}` },
      body: encode(`<html><head><title>行政处罚公示</title></head><body><h2>行政处罚公示</h2>${list}</body></html>`),
    };
  };
  return {
    look: { lang: 'zh', name: '临溪县市场监督管理局', nav: [], footer: [] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: { '/': page },
  };
};
