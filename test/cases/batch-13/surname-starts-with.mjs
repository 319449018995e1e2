// A licence look-up that needs a last name, or its beginning, and shows only the first 20 matches, saying so. One
// letter is enough for most, but M and S need two. The user expects every licensee.
export default (h) => {
  const r = h.random(1305);
  const starts = [
    'Ab',
    'Bram',
    'Cul',
    'Dray',
    'Fen',
    'Gor',
    'Hal',
    'Kin',
    'Lum',
    'Mab',
    'Mel',
    'Mil',
    'Mor',
    'Mul',
    'Ost',
    'Quil',
    'Sal',
    'Sed',
    'Shel',
    'Som',
    'Stan',
    'Tib',
    'Wex',
    'Yar',
  ];
  const all = starts
    .flatMap((start) =>
      h.times(r.int(4, 9), () => ({
        key: `PT${r.serial()}`,
        last: start + r.pick(['dercott', 'lingray', 'vendish', 'brickson', 'wenby']),
        first: r.pick(['Ansa', 'Corin', 'Delwyn', 'Ilka', 'Joren', 'Tamsin']),
        city: r.place(),
        status: r.pick(['Active', 'Active', 'Expired']),
      })),
    )
    .sort((a, b) => a.last.localeCompare(b.last));
  const form = (q) => `<h1>Verify a license</h1><form method="post" action="/verify" class="form-horizontal">
<div class="form-group">${h.box('Last name *', 'LastName', q)}
<span class="help-block">Enter the name or its first letters.</span></div>
<div class="form-group">${h.box('First name', 'FirstName', q)}</div>
<input type="submit" class="btn btn-primary" value="Search"></form>`;
  const begins = (name, typed = '') => name.toLowerCase().startsWith(typed.trim().toLowerCase());
  const results = (_, { form: q }) => {
    if (!q.LastName?.trim() && !h.plain) return `${form(q)}<p class="text-danger">Last name is required.</p>`;
    const hits = all.filter((l) => begins(l.last, q.LastName) && begins(l.first, q.FirstName));
    if (hits.length === 0) return `${form(q)}<p>No licensees match your search.</p>`;
    const cut = hits.length > 20 && !h.plain;
    const rows = (cut ? hits.slice(0, 20) : hits).map((l) => h.tr([`${l.last}, ${l.first}`, l.key, l.city, l.status]));
    const note = cut ? 'Only the first 20 matches are shown. Please refine your search.' : `${hits.length} matches`;
    return `${form(q)}<p>${note}</p>${h.table(['Name', 'License', 'City', 'Status'], rows, ' class="table"')}`;
  };
  return {
    look: {
      name: 'Board of Physical Therapy',
      nav: ['Applicants', 'Renewals', 'Complaints', 'Meetings'],
      footer: ['Statutes', 'Privacy', 'Contact'],
    },
    records: all.map((l) => ({ key: l.key, values: { last: l.last, city: l.city, status: l.status } })),
    routes: { '/': form, '/verify': results },
  };
};
