// Appeals that were heard together have one opinion, whose first cell lists each docket number as a link. The user
// expects one row for the opinion, with all its numbers.
export default (h) => {
  const r = h.random(9126);
  const look = {
    name: 'Supreme Court of Norland',
    nav: ['Residents', 'Business', 'Meetings'],
    footer: ['Cookies', 'Freedom of information', 'Contact us'],
  };
  const docket = () => `S25A${r.serial()}`;
  const all = h.times(70, (i) => ({
    key: docket(),
    joined: h.times(h.plain || i % 5 ? 0 : r.int(1, 3), docket),
    name: `${r.place()} v. ${r.firm()}`,
    judge: r.pick(['Amory, J.', 'Bell, C.J.', 'Per curiam']),
  }));
  const line = (x) =>
    h.tr([[x.key, ...x.joined].map((number) => h.link(x.key, number)).join(',<br>'), `<i>${x.name}</i>`, x.judge]);
  const page = (q) => {
    const p = h.paged(all, q, { path: '/', size: 30 });
    return `<h1>Opinions of 2025</h1>${h.table(['Docket', 'Style', 'Author'], p.items.map(line))}${p.pager}`;
  };
  const routes = { '/': page };
  return { look, records: all.map((x) => ({ key: x.key, values: { name: x.name, joined: x.joined } })), routes };
};
