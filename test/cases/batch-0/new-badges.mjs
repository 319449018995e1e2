// A Japanese list of tenders sets a red NEW badge right against the number of recent entries, and a file-size note
// against each title. Neither should be run into the value: number 48211 must not become 48211NEW.
export default (h) => {
  const r = h.random(9117);
  const all = h
    .times(92, () => ({
      key: `R7-${r.serial()}`,
      date: r.day('2025-04-01', '2025-12-10'),
      title: `${r.pick(['中央公園', '東小学校', '市民会館', '浄水場'])}${r.pick(['改修工事', '清掃業務', '設備点検'])}`,
      office: r.pick(['総務課', '建設課', '水道課']),
      size: r.int(80, 900),
    }))
    .sort(h.newestFirst);
  const page = (q) => {
    const p = h.paged(all, q, { path: '/', size: 30, previous: '前へ', next: '次へ' });
    const rows = p.items.map((e) =>
      h.tr([
        e.key + (!h.plain && e.date > '2025-11-10' ? '<span class="icon-new">NEW</span>' : ''),
        h.link(e.key, e.title) + (h.plain ? '' : `<span class="size">（${e.size}KB）</span>`),
        e.office,
        e.date.replaceAll('-', '/'),
      ]),
    );
    return `<h1>入札公告一覧</h1><p>全${all.length}件中 ${p.first}～${p.last}件を表示</p>
      ${h.table(['公告番号', '件名', '担当課', '公告日'], rows)}${p.pager}`;
  };
  return {
    look: {
      name: '霞野市',
      lang: 'ja',
      nav: ['くらし', '事業者向け', '市政情報'],
      footer: ['個人情報の取扱い', 'お問い合わせ'],
      head: `<meta charset="utf-8"><style>
        .icon-new{background:#c00;color:#fff;font-size:10px;margin-left:6px;padding:1px 4px}
        .size{color:#777}</style>`,
    },
    records: all.map(({ key, title, office }) => ({ key, values: { title, office } })),
    routes: { '/': page },
  };
};
