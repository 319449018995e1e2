// A roster needs a last name, of which the first letter is enough. It matches the start of the name, takes no
// wildcards, and several letters find nobody. Every nurse should be a row.
export default (h) => {
  const r = h.random(3005);
  const rare = ['Quill', 'Xiong', 'Yates', 'Zeller', "O'Dowd", 'de Vries'];
  const all = h
    .times(139, (i) => ({
      key: `RN${r.serial()}`,
      last: rare[i] ?? r.place(),
      first: r.pick(['Alma', 'Jude', 'Priya', 'Wes']),
      city: r.place(),
    }))
    .sort((a, b) => a.last.localeCompare(b.last));
  const form = (f) => `<h1>Verify a license</h1><form method="post" action="/verify.do">
    <div>${h.box('Last name <span class="req">*</span>', 'lname', f, h.plain ? '' : ' required')}
    <small>Enter all or the beginning of the name.</small></div><div>${h.box('First name', 'fname', f)}</div>
    <input type="submit" value="Verify"></form>`;
  const starts = (text, part = '') => text.toLowerCase().startsWith(part.trim().toLowerCase());
  return {
    look: { name: 'Board of Nursing', nav: ['Licensure', 'Practice', 'Discipline'], footer: ['Contact'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': form,
      '/verify.do': (_, { form: f }) => {
        if (!h.plain && !f.lname?.trim()) return `${form(f)}<ul class="errors"><li>Last name is required.</li></ul>`;
        const rows = all
          .filter((e) => starts(e.last, f.lname) && starts(e.first, f.fname))
          .map((e) => h.tr([e.last, e.first, h.link(e.key), e.city]));
        return (
          form(f) + (rows.length ? h.table(['Last', 'First', 'License', 'City'], rows) : '<p>No licensee found.</p>')
        );
      },
    },
  };
};
