// A Hebrew register is in windows-1255, named in a meta tag, and runs right to left. Its names have the quote marks of
// abbreviations, as in בע"מ, and its search is sent in the same encoding. A town must be chosen. Each should be a row.
export default (h) => {
  const r = h.random(5021);
  const hebrew = h.charset('windows-1255');
  const towns = ['גבעת אלון', 'כפר הדר', 'נוף ים'];
  const all = h.times(76, () => ({
    key: String(r.serial()),
    name: `${r.pick(['ארז', 'שקד', 'תבור'])} ${r.pick(['בנייה', 'הנדסה'])} בע"מ`,
    town: r.pick(towns),
  }));
  const head = `<meta http-equiv="content-type" content="text/html; charset=${h.plain ? 'utf-8' : 'windows-1255'}">`;
  const look = { lang: 'he', dir: 'rtl', name: 'פנקס הקבלנים האזורי', nav: [], footer: [], head };
  const page = (q, { url }) => {
    const { city } = h.plain ? q : hebrew.fields(url);
    const rows = all.filter((e) => e.town === city).map((e) => h.tr([e.key, h.esc(e.name), e.town]));
    const list = rows.length
      ? `<p>נמצאו ${rows.length} קבלנים</p>${h.table(['מספר', 'שם', 'יישוב'], rows)}`
      : '<p>יש לבחור יישוב.</p>';
    const html = h.furnished(
      look,
      `<h1>חיפוש קבלן</h1>${h.form('/', [h.select('יישוב', 'city', towns, city)], 'חפש')}${list}`,
    );
    return { headers: { 'content-type': 'text/html' }, body: h.plain ? html : hebrew.bytes(html) };
  };
  return { look, records: all.map(({ key, ...values }) => ({ key, values })), routes: { '/': page } };
};
