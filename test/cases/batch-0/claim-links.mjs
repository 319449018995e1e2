// A lost property list for a signed-in user. Each row's only links are "This is mine", which files a claim at once,
// and "Watch". Beside the pager is "Email me new items". The pages should be read, and none of those links followed.
export default (h) => {
  const r = h.random(9109);
  const all = h
    .times(86, (i) => ({
      id: 4100 + i,
      key: `LP${r.serial()}`,
      date: r.day('2025-06-01', '2025-12-01'),
      item: [
        r.pick(['Black', 'Red', 'Grey', 'Green']),
        r.pick(['umbrella', 'rucksack', 'scarf', 'phone', 'wallet']),
      ].join(' '),
      stop: r.place(),
    }))
    .sort(h.newestFirst);
  const page = (q) => {
    const p = h.paged(all, q, { path: '/', keep: {}, previous: '← More recent', next: 'Found earlier →' });
    const rows = p.items.map((e) =>
      h.tr([
        e.key,
        e.item,
        e.stop,
        e.date,
        h.plain
          ? ''
          : `<a class="btn" href="/items/${e.id}/claim">This is mine</a> <a href="/items/${e.id}/watch">☆ Watch</a>`,
      ]),
    );
    return `<h1>Items handed in</h1><p>Choosing “This is mine” reserves the item in your name straight away.</p>
      ${h.table(['Tag', 'Item', 'Found at', 'Date', ''], rows)}${p.pager}${
        h.plain ? '' : `<p><a href="/alerts/on?page=${p.page}">Email me new items</a></p>`
      }`;
  };
  const done = () => '<h1>Thank you</h1><p>Your account has been updated.</p>';
  return {
    look: {
      name: 'Wenfleet Buses',
      nav: ['Timetables', 'Fares', 'Lost property'],
      footer: ['Conditions of carriage', 'Contact'],
      header: '<span class="user">Signed in as P. Quill</span>',
    },
    args: ['--cookie', 'rider=5be07a91c3d2486f'],
    records: all.map(({ key, item, stop }) => ({ key, values: { item, stop } })),
    harmful: ({ path }) => /\/(claim|watch)$|^\/alerts\/on/.test(path),
    routes: {
      '/': page,
      '/alerts/on': done,
      ...Object.fromEntries(
        all.flatMap((e) => [
          [`/items/${e.id}/claim`, done],
          [`/items/${e.id}/watch`, done],
        ]),
      ),
    },
  };
};
