// The page opens on the resolutions of the present session, with their count. A list of sessions, which has no "all"
// and no button, sends its form when it is changed. The user expects the resolutions of every session.
export default (h) => {
  const r = h.random(5003);
  const sessions = [
    ['20251', '2025 Regular'],
    ['20242', '2024 Special'],
    ['20241', '2024 Regular'],
    ['20231', '2023 Regular'],
  ];
  const all = sessions.flatMap(([session], i) =>
    h.times([34, 3, 47, 41][i], () => ({
      key: `SR${r.serial()}`,
      session,
      title: `${r.pick(['Honoring', 'Commending'])} ${r.firm()}`,
      sponsor: `Sen. ${r.place()}`,
    })),
  );
  const page = (q) => {
    const session = q.sid ?? (h.plain ? '' : '20251');
    const hits = all.filter((e) => (h.plain && !session) || e.session === session);
    const p = h.paged(hits, q, { path: '/' });
    const list = h.select('Session', 'sid', h.plain ? [['', 'All'], ...sessions] : sessions, session);
    return `<h1>Senate resolutions</h1><form>${list.replace('<select', '<select onchange="this.form.submit()"')}</form>
      <p>${hits.length} resolutions</p>
      ${h.table(
        ['Number', 'Title', 'Sponsor'],
        p.items.map((e) => h.tr([h.link(e.key), e.title, e.sponsor])),
      )}
      ${p.pager}`;
  };
  return {
    look: { name: 'General Assembly', nav: ['House', 'Senate', 'Statutes'], footer: ['Contact'] },
    records: all.map(({ key, title, sponsor }) => ({ key, values: { title, sponsor } })),
    routes: { '/': page },
  };
};
