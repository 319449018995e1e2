// A Japanese list in which each permit is a small table of its own, with labels down the side and two pairs on some
// lines. Some have a line of remarks. The user expects one row a permit, and no label as a value.
export default (h) => {
  const r = h.random(1321);
  const all = h.times(64, (i) => ({
    key: `K-${r.serial()}`,
    name: `株式会社${r.pick(['若葉', '白波', '朝霧', '月見'])}${r.pick(['工務店', '電設', '土木'])}`,
    address: `みなも市${r.pick(['桜台', '川端町', '緑が丘'])}${r.int(1, 6)}丁目${r.int(1, 30)}番`,
    date: `令和${r.int(2, 7)}年${r.int(1, 12)}月${r.int(1, 28)}日`,
    note: i % 5 === 3 ? '更新手続中' : undefined,
  }));
  const pair = (label, value, span = 1) => `<th scope="row">${label}</th><td colspan="${span}">${value}</td>`;
  const entry = (e) => `<table class="datatable" border="1"><tbody>
<tr>${pair('許可番号', e.key)}${pair('許可年月日', e.date)}</tr><tr>${pair('商号', e.name, 3)}</tr>
<tr>${pair('所在地', e.address, 3)}</tr>${e.note ? `<tr>${pair('備考', e.note, 3)}</tr>` : ''}</tbody></table>
<p class="pagetop"><a href="#top">ページの先頭へ</a></p>`;
  const head = ['許可番号', '許可年月日', '商号', '所在地', '備考'];
  return {
    look: {
      lang: 'ja',
      name: 'みなも市',
      nav: ['くらし', '事業者向け', '市政情報'],
      footer: ['個人情報の取扱い', 'お問い合わせ'],
    },
    never: head,
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': (q) => {
        const p = h.paged(all, q, { path: '/', size: 10, previous: '前へ', next: '次へ' });
        const list = h.plain
          ? h.table(
              head,
              p.items.map((e) => h.tr([e.key, e.date, e.name, e.address, e.note ?? ''])),
            )
          : p.items.map(entry).join('\n');
        return `<h1 id="top">指定工事店一覧</h1><p>${all.length}件中 ${p.first}～${p.last}件を表示</p>${list}${p.pager}
<div class="contact"><h2>担当窓口</h2><table><tr>${pair('担当', '下水道課')}</tr>
<tr>${pair('受付時間', '平日9時から17時まで')}</tr></table></div>`;
      },
    },
  };
};
