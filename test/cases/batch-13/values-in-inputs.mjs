// A parcel's own page is the clerks' editing screen made read-only: its values stand in disabled boxes, a menu and a
// text area. The user asks for details, and expects the values shown, and of the menu only the chosen one.
export default (h) => {
  const r = h.random(1323);
  const zones = ['Residential', 'Agricultural', 'Industrial', 'Mixed use'];
  const all = h.times(48, () => ({
    key: `PAR-${r.serial()}`,
    owner: r.firm(),
    assessed: `$${r.int(60, 950)},${r.int(1, 9)}00`,
    zone: r.pick(zones),
    legal: `Lot ${r.int(1, 60)} of the ${r.place()} Addition`,
  }));
  const group = (id, label, value, control) => `<div class="form-group row">
<label class="col-sm-3" for="${id}">${label}</label><div class="col-sm-9">${h.plain ? value : control}</div></div>`;
  const box = (id, label, value) =>
    group(id, label, value, `<input type="text" class="form-control" id="${id}" value="${value}" readonly>`);
  const detail = (q) => {
    const one = all.find(({ key }) => key === q.id);
    if (!one) return { status: 404, main: '<h1>Parcel not found</h1>' };
    const options = [...zones, 'Unzoned'].map((zone) => `<option${zone === one.zone ? ' selected' : ''}>${zone}`);
    return `<h1>Parcel ${one.key}</h1><form class="form-horizontal">${box('Owner', 'Owner', one.owner)}
${box('Assessed', 'Assessed value', one.assessed)}
${group('Zone', 'Zoning', one.zone, `<select id="Zone" disabled>${options.join('')}</select>`)}
${group('Legal', 'Legal description', one.legal, `<textarea id="Legal" cols="50" readonly>${one.legal}</textarea>`)}
</form><a href="/">Back to List</a>`;
  };
  return {
    look: { name: 'Aldale County Assessor', nav: ['Exemptions', 'Appeals', 'Maps'], footer: ['Disclaimer', 'Contact'] },
    args: ['--details'],
    never: ['Unzoned'],
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': (q) => {
        const p = h.paged(all, q, { path: '/' });
        const rows = p.items.map((one) => h.tr([one.key, one.owner, `<a href="/Details?id=${one.key}">Details</a>`]));
        return `<h1>Business parcels</h1><p>${all.length} parcels</p>
${h.table(['Parcel', 'Owner', ''], rows, ' class="table"')}${p.pager}`;
      },
      '/Details': detail,
    },
  };
};
