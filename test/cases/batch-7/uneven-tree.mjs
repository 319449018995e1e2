// By-laws are filed in folders of uneven depth. Some folders hold both by-laws of their own and further folders. Every
// by-law should be a row.
export default (h) => {
  const r = h.random(7011);
  const tree = {
    '': ['Animals', 'Buildings', 'Streets'],
    Buildings: ['Demolition', 'Signs'],
    Streets: ['Markets', 'Parking'],
    Parking: ['Residents', 'Lorries'],
  };
  const folders = Object.values(tree).flat();
  const all = folders.flatMap((folder) =>
    h.times(r.int(6, 14), () => ({
      key: `BL-${r.serial()}`,
      folder,
      title: `${r.place()} ${folder} By-law`,
      made: h.longDate(r.day('1990-01-01', '2024-12-31')),
    })),
  );
  const page = (q) => {
    const folder = folders.includes(q.folder) ? q.folder : '';
    const below = h.plain ? [] : (tree[folder] ?? []);
    const rows = all.filter((e) => h.plain || e.folder === folder).map((e) => h.tr([e.key, e.title, e.made]));
    return `<p class="crumbs"><a href="/">All by-laws</a> › ${folder}</p><h1>${folder || 'By-laws'}</h1>
      <ul class="folders">${below.map((name) => `<li><img src="/img/folder.png" alt=""> <a href="/?folder=${name}">${name}</a></li>`).join('')}</ul>
      ${rows.length > 0 ? h.table(['Number', 'Title', 'Made'], rows) : ''}`;
  };
  return {
    look: { name: 'City of Gilstead', nav: ['Council', 'Services'], footer: ['Contact'] },
    records: all.map(({ key, title, made }) => ({ key, values: { title, made } })),
    routes: { '/': page },
  };
};
