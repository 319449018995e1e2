// An Italian notice board is a blog. The only way on is "Articoli meno recenti", with an arrow that points left, and
// a side box repeats five titles. The user expects each notice once.
export default (h) => {
  const r = h.random(9098);
  const look = {
    name: 'Comune di Roccalta',
    lang: 'it',
    nav: ['Amministrazione', 'Novità', 'Servizi'],
    footer: ['Note legali', 'Contatti'],
  };
  const all = h.times(76, () => ({
    key: `ORD-${r.serial()}`,
    title: `${r.pick(['Divieto di sosta', 'Chiusura strada', 'Taglio siepi'])} in via ${r.place()}`,
    date: `${r.int(1, 28)} ${r.pick(['marzo', 'aprile', 'maggio'])} 2025`,
  }));
  const size = h.plain ? all.length : 10;
  const pages = Math.ceil(all.length / size);
  const address = (n) => (n === 1 ? '/' : `/page/${n}/`);
  const post = (x) => `<article class="post hentry"><h2 class="entry-title">${h.link(x.key, x.title)}</h2>
  <div class="entry-meta"><time>${x.date}</time></div><div class="entry-summary"><p>Atto ${x.key}</p></div></article>`;
  const page = (n) => `<h1>Ordinanze</h1>${all
    .slice((n - 1) * size, n * size)
    .map(post)
    .join('')}<nav>
  ${n < pages ? `<div class="nav-previous"><a href="${address(n + 1)}">← Articoli meno recenti</a></div>` : ''}
  ${n > 1 ? `<div class="nav-next"><a href="${address(n - 1)}">Articoli più recenti →</a></div>` : ''}</nav>`;
  const latest = all.slice(0, 5).map((x) => `<li>${h.link(x.key, x.title)}</li>`);
  look.aside = `<aside><h3>Articoli recenti</h3><ul>${latest.join('')}</ul></aside>`;
  const routes = Object.fromEntries(h.times(pages, (i) => [address(i + 1), () => page(i + 1)]));
  return { look, records: all.map((x) => ({ key: x.key, values: { title: x.title, date: x.date } })), routes };
};
