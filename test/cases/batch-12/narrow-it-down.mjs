// A planning search that shows nothing at all when more than 60 applications match. The search is kept in the
// session, so the page links carry only a number. Each ward is small enough. The user expects every application.
export default (h) => {
  const r = h.random(1106);
  const wards = ['Abbey Fields', 'Canal Side', 'Eastgate', 'Millpond', 'Old Barracks', 'Windmill Hill'];
  const works = ['Rear dormer and two rooflights', 'Detached garage', 'Fell one ash tree', 'New shopfront'];
  const all = h.times(172, () => ({
    key: `25/${r.serial()}/FUL`,
    ward: r.pick(wards),
    work: r.pick(works),
    address: `${r.int(1, 99)} ${r.place()} Lane`,
    date: h.longDate(r.day('2025-01-06', '2025-11-28')),
    status: r.pick(['Decided', 'Under consideration']),
  }));
  const sessions = new Map();
  const form = (error = '') => `<h1>Planning applications: advanced search</h1>${error}
<form method="post" action="/apps/find.do" id="criteria"><fieldset><legend>Application details</legend>
<div class="row">${h.box('Reference', 'criteria.ref', {})}</div>
<div class="row">${h.box('Words in proposal', 'criteria.words', {})}</div>
<div class="row">${h.select('Ward', 'criteria.ward', [['', 'All'], ...wards])}</div></fieldset>
<input type="submit" class="button primary" value="Search"> <input type="reset" value="Reset"></form>`;
  const list = (hits, q) => {
    const p = h.paged(hits, q, { path: '/apps/paged.do', size: 10, keep: {} });
    const items = p.items.map(
      (a) => `<li class="result">${h.link(a.key, a.work)}<p class="where">${a.address}</p>
<p class="facts">Reference: ${a.key} <span class="sep">|</span> Received: ${a.date} <span class="sep">|</span>
Status: ${a.status}</p></li>`,
    );
    return `<h1>Results</h1><p><a href="/">New search</a></p><p>Showing ${p.first}-${p.last} of ${hits.length}</p>
${p.pager}<ul id="results">${items.join('')}</ul>${p.pager}`;
  };
  return {
    look: {
      name: 'Farcombe Borough Council',
      nav: ['Planning', 'Building control', 'Licensing'],
      footer: ['Terms', 'Cookies', 'Help'],
    },
    records: all.map((a) => ({ key: a.key, values: { work: a.work, at: a.address, date: a.date, status: a.status } })),
    routes: {
      '/': () => form(),
      '/apps/find.do': (_, { form: f, cookies }) => {
        const hits = all
          .filter((a) => h.has(a.key, f['criteria.ref']) && h.has(a.work, f['criteria.words']))
          .filter((a) => h.has(a.ward, f['criteria.ward']));
        const refuse = (why) => form(`<div class="messagebox errors"><ul><li>${why}</li></ul></div>`);
        if (hits.length === 0) return refuse('No applications found.');
        if (hits.length > 60 && !h.plain) return refuse('Your search matches too many applications. Please narrow it.');
        const id = cookies.JSESSIONID ?? `A7F3C9E1B5D2${sessions.size}`;
        sessions.set(id, hits);
        return { headers: { 'set-cookie': `JSESSIONID=${id}; Path=/` }, main: list(hits, {}) };
      },
      '/apps/paged.do': (q, { cookies }) => {
        const hits = sessions.get(cookies.JSESSIONID);
        return hits ? list(hits, q) : form('<p class="errors">Your search has timed out.</p>');
      },
    },
  };
};
