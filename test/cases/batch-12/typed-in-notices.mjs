// Development notices are typed into one article: a heading, then a paragraph of bold labels and line breaks, with no
// wrapper. Some lack an applicant, and the colon is inside or outside the bold. The user expects a row a notice.
export default (h) => {
  const r = h.random(1119);
  const all = h.times(58, () => ({
    key: `DA${r.serial()}`,
    address: `${r.int(1, 240)} ${r.place()} Street`,
    work: r.pick(['Two lot subdivision', 'Farm shed and water tank', 'Change of use to cafe', 'Secondary dwelling']),
    applicant: r.next() < 0.7 ? r.firm() : undefined,
    closes: h.longDate(r.day('2026-01-10', '2026-03-20')),
    colon: r.next() < 0.6,
  }));
  const notice = (n) => {
    const lines = [
      ['Application', n.key],
      ['Applicant', n.applicant],
      ['Proposal', n.work],
      ['Comments by', n.closes],
    ]
      .filter(([, value]) => value)
      .map(([label, value]) => `<strong>${label}${n.colon ? ':</strong> ' : '</strong>:&nbsp;'}${value}`);
    return `<h3>${n.address}</h3>\n<p>${lines.join('<br>\n')}</p>\n<p>${h.link(n.key, 'View the plans')}</p>\n<hr>`;
  };
  const rows = all.map((n) => h.tr([n.address, n.key, n.applicant ?? '', n.work, n.closes]));
  const body = h.plain
    ? h.table(['Address', 'Application', 'Applicant', 'Proposal', 'Comments by'], rows)
    : all.map(notice).join('\n');
  return {
    look: {
      name: 'Torness Shire Council',
      nav: ['Council', 'Services', 'Build and plan', 'Have your say'],
      footer: ['Disclaimer', 'Privacy', 'Contact'],
      aside: '<aside><h3>Planning counter</h3><p><strong>Hours:</strong> 9am to 4pm</p></aside>',
    },
    records: all.map((n) => ({
      key: n.key,
      values: { address: n.address, work: n.work, applicant: n.applicant, closes: n.closes },
    })),
    routes: {
      '/': () => `<article><h1>Applications on exhibition</h1><div class="entry-content">
<p>Anyone may comment in writing on the proposals below.</p>${body}
<h3>How to comment</h3><p>Write to the General Manager and quote the application number.</p></div></article>`,
    },
  };
};
