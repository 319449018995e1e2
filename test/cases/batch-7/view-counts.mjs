// A Vietnamese list shows how often each document has been viewed, and a week later every count is higher. One
// document is new, one is gone and one has expired. A refresh should list just those three.
export default (h) => {
  const r = h.random(7016);
  const make = () => ({
    key: `${r.serial()}/QĐ-UBND`,
    title: `${r.pick(['Phê duyệt quy hoạch', 'Thu hồi đất'])} ${r.place()}`,
    state: 'Còn hiệu lực',
    views: r.int(20, 900),
  });
  let all = h.times(57, make);
  const [fresh, gone, expired] = [make(), all[30], all[12]];
  const records = () => all.map(({ key, title, state }) => ({ key, values: { title, state } }));
  const page = (q) => {
    const p = h.paged(all, q, { path: '/', previous: 'Trước', next: 'Sau' });
    const items = p.items.map(
      (e) => `<div class="vb"><h3>${h.link(e.key, e.title)}</h3><p>Số hiệu: ${e.key}</p>
      <p>Tình trạng: ${e.state}</p>${h.plain ? '' : `<small class="views">Lượt xem: ${e.views}</small>`}</div>`,
    );
    return `<h1>Văn bản pháp quy</h1><p>Tổng số: ${all.length} văn bản</p>${items.join('')}${p.pager}`;
  };
  return {
    look: { name: 'Công báo tỉnh', lang: 'vi', nav: ['Giới thiệu', 'Hỏi đáp'], footer: ['Liên hệ'] },
    records: records(),
    routes: { '/': page },
    then: {
      change() {
        for (const e of all) e.views += r.int(1, 40);
        expired.state = 'Hết hiệu lực';
        all = [fresh, ...all.filter((e) => e !== gone)];
        return records();
      },
      added: [fresh.key],
      changed: [expired.key],
      removed: [gone.key],
    },
  };
};
