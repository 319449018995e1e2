// A directory opens on A. Its bar of initials ends with "#" for names that start with a digit, empty letters are not
// links, and the fuller letters have pages. The user expects every lender.
export default (h) => {
  const r = h.random(10098);
  const look = {
    name: 'Licensed Moneylenders',
    nav: ['News', 'Apply', 'Public records', 'Help'],
    footer: ['Terms of use', 'Site map', 'Feedback'],
  };
  const all = h
    .times(170, (i) => ({
      key: `ML${r.serial()}`,
      name: `${i % 20 ? r.pick([r.place(), r.place(), `St ${r.place()}`]) : `${r.int(1, 9)} Star`} Credit`,
      town: r.place(),
    }))
    .sort((a, b) => a.name.localeCompare(b.name));
  const under = (letter) => all.filter((x) => (/^\d/.test(x.name) ? '#' : x.name[0]) === letter);
  const initial = (letter) =>
    under(letter).length
      ? `<li><a href="/?letter=${encodeURIComponent(letter)}">${letter}</a></li>`
      : `<li>${letter}</li>`;
  const bar = `<ul class="atoz">${'ABCDEFGHIJKLMNOPQRSTUVWXYZ#'.split('').map(initial).join('')}</ul>`;
  const page = (q) => {
    const p = h.paged(h.plain ? all : under(q.letter ?? 'A'), q, { path: '/', size: 15 });
    const rows = p.items.map((x) => h.tr([h.link(x.key, x.name), x.key, x.town]));
    return `<h1>Directory of lenders
      </h1>${h.plain ? '' : bar}${h.table(['Lender', 'Licence', 'Town'], rows)}${p.pager}`;
  };
  const routes = { '/': page };
  return { look, records: all.map((x) => ({ key: x.key, values: { name: x.name, town: x.town } })), routes };
};
