// The dates and head counts of layoff notices are typed by hand: most are regular, but some are ranges, "TBD" or a
// day that does not exist. The user expects each as it is written, and none lost.
export default (h) => {
  const r = h.random(10168);
  const look = {
    name: 'Layoff Notices',
    nav: ['Residents', 'Business', 'Meetings'],
    footer: ['Cookies', 'Freedom of information', 'Contact us'],
  };
  const odd = ['TBD', '6/31/2025', '3/1/25 - 5/15/25', 'Summer 2025', '10/12/205'];
  const all = h.times(90, (i) => ({
    key: `W-${r.serial()}`,
    employer: r.firm(),
    effective: !h.plain && i % 11 === 10 ? r.pick(odd) : `${r.int(1, 12)}/${r.int(1, 28)}/2025`,
    workers: !h.plain && i % 13 === 12 ? r.pick(['approx. 120', '50-75', '85 (12 remote)']) : String(r.int(50, 400)),
  }));
  const rows = all.map((x) => h.tr([`<a href="/files/${x.key}.pdf">${x.employer}</a>`, x.effective, x.workers, x.key]));
  const routes = {
    '/': () => `<h1>Notices received</h1>${h.table(['Employer', 'Effective', '# affected', 'Notice'], rows)}`,
  };
  return {
    look,
    records: all.map((x) => ({
      key: x.key,
      values: { employer: x.employer, effective: x.effective, workers: x.workers },
    })),
    routes,
  };
};
