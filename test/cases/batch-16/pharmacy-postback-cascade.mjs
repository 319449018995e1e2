// A WebForms licence check. Choosing a board posts the page back, and only then does the list of licence types fill.
// Both are required, and a type that the posted view state never offered is an error. The user expects every licence.
export default (h) => {
  const r = h.random(1601);
  const boards = { PH: ['Retail Pharmacy', 'Wholesaler', 'Outsourcer'], VT: ['Animal Hospital', 'Mobile Clinic'] };
  const names = [
    ['PH', 'Board of Pharmacy'],
    ['VT', 'Veterinary Board'],
  ];
  const every = Object.values(boards).flat();
  const all = h.times(118, () => ({ key: `L${r.serial()}`, name: r.firm(), type: r.pick(every), city: r.place() }));
  const [B, T] = ['ctl00$Main$ddlBoard', 'ctl00$Main$ddlType'];
  const offered = (board) => (h.plain ? every : (boards[board] ?? []));
  const page = (f, below = '') => `<form id="aspnetForm" method="post" action="/Lookup.aspx">
<input type="hidden" name="__EVENTTARGET" id="__EVENTTARGET" value="">
<input type="hidden" name="__VIEWSTATE" value="${btoa(`state:${f[B] ?? ''}`)}">
<script>function __doPostBack(t) { var f = document.forms.aspnetForm; f.__EVENTTARGET.value = t; f.submit(); }</script>
<h1>Verify a facility license</h1><table class="layout"><tr><td>${
    h.plain
      ? ''
      : h
          .select('Board *', B, [['', '-- Select --'], ...names], f[B])
          .replace('<select', `<select onchange="javascript:setTimeout('__doPostBack(\\'${B}\\',\\'\\')', 0)"`)
  }</td></tr>
<tr><td>${h.select('License type *', T, [['', '-- Select --'], ...offered(f[B])], f[T])}</td></tr>
<tr><td><input type="submit" name="ctl00$Main$btnSearch" value="Search"></td></tr></table>${below}</form>`;
  return {
    look: { name: 'Norholt Health Professions', nav: ['Boards', 'Renew', 'Complaints'], footer: ['Privacy', 'ADA'] },
    start: '/Lookup.aspx',
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/Lookup.aspx': (_, { form: f }) => {
        if (!f['ctl00$Main$btnSearch']) return page({ [B]: f[B] });
        if (!f[T]) return page(f, '<span style="color:Red">Board and license type are required.</span>');
        const was = Buffer.from(f.__VIEWSTATE ?? '', 'base64')
          .toString()
          .slice(6);
        if (!offered(was).includes(f[T])) return { status: 500, body: '<h1>Server Error</h1><p>Bad postback.</p>' };
        const rows = all.filter((x) => x.type === f[T]).map((x) => h.tr([x.key, x.name, x.type, x.city]));
        return page(f, h.table(['License #', 'Facility', 'Type', 'City'], rows, ' id="ctl00_Main_gv" rules="all"'));
      },
    },
  };
};
