// There are no page numbers and no total. "Show later entries" carries an opaque cursor, and a link back to the start
// stands before it. The user expects every return.
export default (h) => {
  const r = h.random(9070);
  const look = {
    name: 'Register of Consultant Lobbyists',
    nav: ['Home', 'Services', 'Registers', 'About us'],
    footer: ['Privacy', 'Accessibility', 'Contact'],
  };
  const all = h.times(131, () => ({ key: `RET-${r.serial()}`, firm: `${r.place()} Public Affairs`, client: r.firm() }));
  const cursor = (x) => Buffer.from(`id:${x.key}`).toString('base64url');
  const item = (x) => `<article><header><h2>${h.link(x.key, x.firm)}</h2></header>
  <dl><dt>Return</dt><dd>${x.key}</dd><dt>Client</dt><dd>${x.client}</dd></dl></article>`;
  const page = (q) => {
    const from = all.findIndex((x) => cursor(x) === q.after) + 1;
    const items = all.slice(from, h.plain ? all.length : from + 20);
    const last = items.at(-1);
    return `<h1>Quarterly returns</h1>${items.map(item).join('')}<p>${from ? '<a href="/">Back to the start</a>' : ''}
  ${last && last !== all.at(-1) ? `<a class="btn" href="?after=${cursor(last)}">Show later entries</a>` : ''}</p>`;
  };
  const routes = { '/': page };
  return { look, records: all.map((x) => ({ key: x.key, values: { firm: x.firm, client: x.client } })), routes };
};
