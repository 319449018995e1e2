// A posted search shows at most 40 premises and then asks for a narrower one. Some wards hold more than that, so ward
// and kind must be combined. The user expects every premises.
export default (h) => {
  const r = h.random(9056);
  const look = {
    name: 'Food Premises Inspections',
    nav: ['News', 'Apply', 'Public records', 'Help'],
    footer: ['Terms of use', 'Site map', 'Feedback'],
  };
  const wards = ['Castle', 'Harbour', 'Minster', 'Parkside'];
  const kinds = ['Bakery', 'Cafe', 'Takeaway', 'Grocer'];
  const all = h.times(185, () => ({
    key: `FP${r.serial()}`,
    name: `The ${r.place()} Pantry`,
    kind: r.pick(kinds),
    ward: r.pick([...wards, 'Castle']),
  }));
  const form = (f) => `<h1>Inspected premises</h1><form action="/find.asp" method="post"><table><tr>
  <td>${h.select('Ward', 'w', [['', '(any)'], ...wards], f.w)}</td>
  <td>${h.select('Kind', 'k', [['', '(any)'], ...kinds], f.k)}</td>
  <td><input type="submit" value="Look up"></td></tr></table></form>`;
  const results = (_, { form: f }) => {
    const hits = all.filter((x) => (!f.w || x.ward === f.w) && (!f.k || x.kind === f.k));
    const shown = h.plain ? hits : hits.slice(0, 40);
    return `${form(f)}${h.table(
      ['Ref', 'Premises', 'Kind', 'Ward'],
      shown.map((x) => h.tr([x.key, x.name, x.kind, x.ward])),
    )}
  ${shown.length < hits.length ? '<p><i>Not seeing it? We list up to forty. Try a narrower search.</i></p>' : ''}`;
  };
  const routes = { '/': () => form({}), '/find.asp': results };
  return {
    look,
    records: all.map((x) => ({ key: x.key, values: { name: x.name, kind: x.kind, ward: x.ward } })),
    routes,
  };
};
