// "Hide lapsed licences" is ticked at first. As in Rails, a hidden field of the same name sends 0 when it is not, and
// a query without the field hides them too. The user expects the lapsed licences as well.
export default (h) => {
  const r = h.random(9021);
  const look = {
    name: 'Board of Barbering',
    nav: ['Residents', 'Business', 'Meetings'],
    footer: ['Cookies', 'Freedom of information', 'Contact us'],
  };
  const all = h.times(126, () => ({
    key: `BB${r.serial()}`,
    shop: `${r.place()} Barbers`,
    expires: r.day('2022-01-01', '2029-12-31'),
  }));
  const hiding = (q) => !h.plain && q['search[hide_lapsed]'] !== '0';
  const form = (q) => `<h1>Verify a shop</h1><form action="/shops">${h.box('Shop name', 'search[name]', q)}
  <input type="hidden" name="search[hide_lapsed]" value="0">
  <input type="checkbox" id="hl" name="search[hide_lapsed]" value="1"${hiding(q) ? ' checked' : ''}>
  <label for="hl">Hide lapsed licences</label><input type="submit" name="commit" value="Search"></form>`;
  const results = (q) => {
    const hits = all.filter((x) => h.has(x.shop, q['search[name]']) && (!hiding(q) || x.expires > '2026-12-31'));
    const p = h.paged(hits, q, { path: '/shops', size: 25, next: 'Next ›', previous: '‹ Prev' });
    const rows = p.items.map((x) => h.tr([x.shop, x.key, x.expires, h.link(x.key, 'Show')]));
    return `${form(q)}<div class="page_info">Displaying <b>${rows.length}</b> of <b>${hits.length}</b> in total</div>
  ${h.table(['Shop', 'Licence', 'Expiry', ''], rows)}${p.pager}`;
  };
  const routes = { '/': form, '/shops': results };
  return { look, records: all.map((x) => ({ key: x.key, values: { shop: x.shop, expires: x.expires } })), routes };
};
