// A council's enquiry takes two steps: choose one of three registers with a radio button and press Next, then search
// it on a second form. The choice is kept in a cookie. The user expects the entries of all three.
export default (h) => {
  const r = h.random(1704);
  const kinds = ['Planning permits', 'Building permits', 'Subdivision certificates'];
  const all = h.times(132, () => ({
    key: `AP-${r.serial()}`,
    kind: r.int(0, 2),
    site: `${r.int(1, 99)} ${r.place()} Crescent`,
    applicant: r.firm(),
  }));
  const search = (name, q) => `<h1>${name}</h1>${h.form('/results', [h.box('Street name', 'street', q)])}`;
  const radios = kinds.map(
    (kind, i) => `<tr><td><input type="radio" name="list" id="l${i}" value="${i}"
${i ? '' : 'checked'}></td><td><label for="l${i}">${kind}</label></td></tr>`,
  );
  const first = `<h1>General enquiry</h1><p>Step 1 of 2: select a register</p><form method="post" action="/choose">
<table>${radios.join('')}</table><input type="submit" value="Next"></form>`;
  return {
    look: { name: 'Roscombe City eServices', nav: ['Payments', 'Requests', 'Animals'], footer: ['Privacy', 'Help'] },
    records: all.map(({ key, site, applicant }) => ({ key, values: { site, applicant } })),
    routes: {
      '/': (q) => (h.plain ? search('Applications', q) : first),
      '/choose': (_, { form }) => ({
        status: 302,
        body: '',
        headers: { location: '/search', 'set-cookie': `enquiry=${Number(form.list)}; Path=/` },
      }),
      '/search': (q, { cookies }) => (kinds[cookies.enquiry] ? search(kinds[cookies.enquiry], q) : first),
      '/results': (q, { cookies }) => {
        if (!kinds[cookies.enquiry] && !h.plain) return first;
        const hits = all.filter((x) => (h.plain || x.kind === Number(cookies.enquiry)) && h.has(x.site, q.street));
        const p = h.paged(hits, q, { path: '/results' });
        const rows = p.items.map((x) => h.tr([h.link(x.key), x.site, x.applicant]));
        return `<h1>${kinds[cookies.enquiry] ?? 'Applications'}</h1><p>${hits.length} records found</p>
${h.table(['Application', 'Location', 'Applicant'], rows)}${p.pager}<p><a href="/">New enquiry</a></p>`;
      },
    },
  };
};
