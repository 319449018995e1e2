// The register opens with its results already shown, and with "Current registrations only" ticked. Unticking it adds
// the lapsed and cancelled ones. The user expects the whole register, whatever the standing.
export default (h) => {
  const r = h.random(1103);
  const all = h
    .times(146, () => ({
      key: `WC${r.serial()}`,
      name: r.firm(),
      town: r.place(),
      tier: r.pick(['Carrier', 'Broker', 'Dealer']),
      status: r.pick(['Current', 'Current', 'Current', 'Lapsed', 'Cancelled']),
    }))
    .sort((a, b) => a.name.localeCompare(b.name));
  const page = (q) => {
    const only = q.sent ? q.current === '1' : !h.plain;
    const hits = all.filter((c) => h.has(c.name, q.name) && (!only || c.status === 'Current'));
    const keep = { sent: 1, name: q.name ?? '', ...(only && { current: 1 }) };
    const p = h.paged(hits, q, { path: '/', keep });
    const rows = p.items.map((c) => h.tr([h.link(c.key), c.name, c.town, c.tier, c.status]));
    return `<ol class="breadcrumb"><li><a href="/section/1">Waste</a></li><li>Public register</li></ol>
<h1>Waste carriers register</h1><form action="/" class="row g-3"><input type="hidden" name="sent" value="1">
<div class="col-md-6">${h.box('Business name', 'name', q, ' class="form-control"')}</div>
<div class="col-md-4 form-check"><input class="form-check-input" type="checkbox" id="current" name="current"
 value="1"${only ? ' checked' : ''}><label class="form-check-label" for="current">Current registrations only</label>
</div><div class="col-md-2"><button class="btn btn-primary">Apply</button></div></form>
<p role="status">${hits.length} registrations match</p><div class="table-responsive">
${h.table(['Number', 'Business', 'Town', 'Role', 'Standing'], rows, ' class="table"')}</div>${p.pager}`;
  };
  return {
    look: {
      name: 'Penmoor Environment Office',
      nav: ['Waste', 'Water', 'Air', 'Report a problem'],
      footer: ['Cookies', 'Accessibility', 'Contact'],
      aside: '<aside><h2>Related</h2><ul><li><a href="/section/1">Register as a carrier</a></li></ul></aside>',
    },
    records: all.map((c) => ({ key: c.key, values: { name: c.name, town: c.town, status: c.status } })),
    routes: { '/': page },
  };
};
