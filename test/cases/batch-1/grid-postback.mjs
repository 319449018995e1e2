// An ASP.NET licence search whose grid is paged by postbacks. The pager, in the grid's last line, shows five numbers
// and "..." for the next five, and the server refuses a page that it did not offer. Every licence should be a row.
export default (h) => {
  const r = h.random(1001);
  const trades = ['Electrical', 'Plumbing', 'Roofing', 'Glazing'];
  const all = h.times(127, () => ({ key: `CL${r.serial()}`, name: r.firm(), trade: r.pick(trades), city: r.place() }));
  const span = h.plain ? 20 : 5;
  const [NAME, GRID, FIND] = ['txtName', 'gvResults', 'btnSearch'].map((id) => `ctl00$Body$${id}`);
  const offered = ({ name, page }) => {
    const last = Math.ceil(all.filter((e) => h.has(e.name, name)).length / 10);
    const low = Math.floor((page - 1) / span) * span;
    return h
      .times(span + 2, (i) => [low + i, i === 0 || i > span ? '...' : low + i])
      .filter(([n]) => n >= 1 && n <= last);
  };
  const grid = (state) => {
    const hits = all.filter((e) => h.has(e.name, state.name)).slice(state.page * 10 - 10, state.page * 10);
    if (hits.length === 0) return '<span id="Body_lblNone">No licences match.</span>';
    const to = (n, text) => `<a href="javascript:__doPostBack('${GRID}','Page$${n}')">${text}</a>`;
    const pager = offered(state).map(([n, text]) => (n === state.page ? `<span>${n}</span>` : to(n, text)));
    return `<table id="Body_gvResults" cellspacing="0" rules="all" border="1">
      <tr><th scope="col">Licence #</th><th scope="col">Business</th><th scope="col">Trade</th>
      <th scope="col">City</th></tr>${hits.map((e) => h.tr([e.key, e.name, e.trade, e.city])).join('')}
      <tr class="pgr"><td colspan="4"><table>${h.tr(pager)}</table></td></tr></table>`;
  };
  const page = (state) => `<form method="post" action="./Lookup.aspx" id="aspnetForm">
    <input type="hidden" name="__EVENTTARGET" id="__EVENTTARGET"><input type="hidden" name="__EVENTARGUMENT">
    <input type="hidden" name="__VIEWSTATE" value="${Buffer.from(JSON.stringify(state)).toString('base64')}">
    <script>function __doPostBack(target, argument) {
      var f = document.forms.aspnetForm;
      f.__EVENTTARGET.value = target; f.__EVENTARGUMENT.value = argument; f.submit();
    }</script>
    <h2>Contractor lookup</h2><span>Business name:</span> <input name="${NAME}" value="${h.esc(state.name)}">
    <input type="submit" name="${FIND}" value="Search">${state.page ? grid(state) : ''}</form>`;
  const invalid = { status: 500, main: '<h1>Server Error</h1><p>Invalid postback or callback argument.</p>' };
  return {
    look: { name: 'State Contractors Board', nav: ['Apply', 'Renew', 'Complaints'], footer: ['Privacy', 'Contact'] },
    start: '/Lookup.aspx',
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': () => '<h1>Welcome</h1><p><a href="/Lookup.aspx">Public records</a></p>',
      '/Lookup.aspx': (_, { method, form }) => {
        if (method !== 'POST') return page({ name: '' });
        let state;
        try {
          state = JSON.parse(Buffer.from(form.__VIEWSTATE, 'base64'));
        } catch {
          return invalid;
        }
        if (form[FIND]) return page({ name: form[NAME] ?? '', page: 1 });
        if (form.__EVENTTARGET !== GRID) return page(state);
        const wanted = offered(state).find(([n]) => form.__EVENTARGUMENT === `Page$${n}`);
        return wanted ? page({ ...state, page: wanted[0] }) : invalid;
      },
    },
  };
};
