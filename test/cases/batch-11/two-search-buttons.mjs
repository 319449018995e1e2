// A court's one form has three submit buttons: Clear comes first, then "Search published" and "Search unpublished".
// The button pressed decides which opinions are searched, and none searches both. The user expects both kinds.
export default (h) => {
  const r = h.random(1206);
  const all = h
    .times(139, () => ({
      key: `CA-${r.serial()}`,
      date: r.day('2023-01-09', '2025-11-20'),
      title: `${r.place()} v. ${r.firm()}`,
      result: r.pick(['Affirmed', 'Reversed', 'Vacated and remanded', 'Dismissed']),
      kind: r.pick(['Published', 'Unpublished', 'Unpublished']),
    }))
    .sort(h.newestFirst);
  const buttons = h.plain
    ? [['btnPub', 'Search']]
    : [
        ['btnClr', 'Clear'],
        ['btnPub', 'Search published'],
        ['btnUnp', 'Search unpublished'],
      ];
  const form = (q) => `<h1>Opinion search</h1><form name="frmOp" action="/opinions.cfm"><table class="formgrid">
<tr><td>Party name:<td><input name="party" size="30" value="${h.esc(q.party)}">
<tr><td>Docket no.:<td><input name="docket" size="12" value="${h.esc(q.docket)}">
<tr><td><td>${buttons.map(([name, text]) => `<input type="submit" name="${name}" value="${text}">`).join(' ')}
</table></form>`;
  return {
    look: {
      name: 'Court of Appeals, Eastern Division',
      nav: ['Judges', 'Calendar', 'Opinions', 'Rules', 'Clerk'],
      footer: ['Interpreters', 'Employment', 'Site policies'],
      aside: '<aside><h3>Release times</h3><p>Opinions are posted on Tuesdays and Fridays at 10 a.m.</p></aside>',
    },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': form,
      '/opinions.cfm': (q) => {
        if (q.btnClr || !(q.btnPub || q.btnUnp)) return form({});
        const kind = q.btnPub ? 'Published' : 'Unpublished';
        const hits = all.filter(
          (o) => (h.plain || o.kind === kind) && h.has(o.title, q.party) && h.has(o.key, q.docket),
        );
        if (hits.length === 0) return `${form(q)}<p>Your search returned no opinions.</p>`;
        const p = h.paged(hits, q, { path: '/opinions.cfm' });
        const rows = p.items.map((o) => h.tr([o.date, o.key, h.link(o.key, o.title), o.result, o.kind]));
        return `${form(q)}<p><b>Records ${p.first} - ${p.last} of ${hits.length}</b></p>
${h.table(['Filed', 'Docket', 'Caption', 'Disposition', 'Type'], rows)}${p.pager}`;
      },
    },
  };
};
