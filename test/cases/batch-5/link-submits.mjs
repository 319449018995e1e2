// The form has no button and no action. Its Search is a link, whose function sets the action and a hidden field, and
// submits. Without that field the server only shows the form again. Every auctioneer should be a row.
export default (h) => {
  const r = h.random(5007);
  const all = h.times(70, () => ({
    key: `AU${r.serial()}`,
    name: r.firm(),
    city: r.place(),
    expires: r.day('2027-01-01', '2028-12-01'),
  }));
  const links = `<a class="button" href="javascript:send('search')">Search</a>
    <a class="button" href="javascript:document.lookup.reset()">Clear</a><script>
    function send(method) {
      document.lookup.dispatch.value = method;
      document.lookup.action = '/public/lookup.do';
      document.lookup.submit();
    }</script>`;
  const form = (f) => `<h1>Auctioneer lookup</h1>
    <form name="lookup" method="post"${h.plain ? ' action="/public/lookup.do"' : ''}>
    <input type="hidden" name="dispatch" value="${h.plain ? 'search' : ''}">
    ${h.box('Business name', 'busName', f)} ${h.box('City', 'city', f)}
    ${h.plain ? '<button>Search</button>' : links}</form>`;
  return {
    look: { name: 'Auctioneer Commission', nav: ['Exams', 'Laws'], footer: ['Contact'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': () => form({}),
      '/public/lookup.do': (_, { form: f }) => {
        if (f.dispatch !== 'search') return form(f);
        const rows = all
          .filter((e) => h.has(e.name, f.busName) && h.has(e.city, f.city))
          .map((e) => h.tr(Object.values(e)));
        return `${form(f)}<p>${rows.length} items found.</p>${h.table(['License', 'Name', 'City', 'Expires'], rows)}`;
      },
    },
  };
};
