// A Romanian JSF table. Its next arrow posts the view state by script and gets back XML with the bare rows in CDATA
// and a new view state. The user expects every tender.
export default (h) => {
  const r = h.random(1709);
  const all = h.times(124, () => ({
    key: `CN${r.serial()}`,
    buyer: `Comuna ${r.pick(['Vălenii Mici', 'Poiana Lină', 'Brădeșul'])}`,
    subject: r.pick(['Reabilitare școală', 'Iluminat public', 'Rețea de apă']),
    value: `${r.int(40, 990)}.000 lei`,
  }));
  const rows = (from, count = 15) =>
    all
      .slice(from, from + count)
      .map((x, i) => h.tr(Object.values(x), ` data-ri="${from + i}" class="ui-widget-content"`));
  const pager = `<div class="ui-paginator"><span id="at">(1 din 9)</span>
<a href="#" id="next" class="ui-paginator-next" aria-label="Pagina următoare">▸</a></div><script>
let first = 0;
const [f, next] = [document.forms.f, document.getElementById('next')];
next.onclick = async (event) => {
  event.preventDefault();
  if (first + 15 >= ${all.length}) return;
  const body = new URLSearchParams([...new FormData(f), ['javax.faces.partial.ajax', true],
    ['javax.faces.source', 'f:t'], ['f:t_pagination', true], ['f:t_first', first + 15], ['f:t_rows', 15]]);
  const reply = await fetch('/lista.xhtml', { method: 'POST', headers: { 'Faces-Request': 'partial/ajax' }, body });
  const [data, state] = new DOMParser().parseFromString(await reply.text(), 'text/xml').querySelectorAll('update');
  f.querySelector('tbody').innerHTML = data.textContent;
  f['javax.faces.ViewState'].value = state.textContent;
  first += 15;
  document.getElementById('at').textContent = '(' + (first / 15 + 1) + ' din 9)';
  next.classList.toggle('ui-state-disabled', first + 15 >= ${all.length});
};
</script>`;
  const page = `<h1>Anunțuri de participare</h1><form id="f" method="post" action="/lista.xhtml">
<input type="hidden" name="javax.faces.ViewState" value="-7731:0"><div id="f:t" class="ui-datatable">
${h.table(['Număr', 'Autoritate', 'Obiect', 'Valoare'], rows(0, h.plain ? all.length : 15), ' role="grid"')}
${h.plain ? '' : pager}</div></form>`;
  return {
    look: { name: 'Achiziții Județene', lang: 'ro', nav: ['Legislație', 'Ghiduri'], footer: ['Contact', 'Termeni'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': () => page,
      '/lista.xhtml': (_, { form }) => {
        if (!form['f:t_pagination']) return page;
        const from = Number(form['f:t_first']) || 0;
        const inner = form['javax.faces.ViewState']?.startsWith('-7731:')
          ? `<changes><update id="f:t"><![CDATA[${rows(from).join('')}]]></update>
<update id="javax.faces.ViewState"><![CDATA[-7731:${from}]]></update></changes>`
          : '<error><error-name>ViewExpiredException</error-name></error>';
        const body = `<?xml version="1.0" encoding="UTF-8"?><partial-response>${inner}</partial-response>`;
        return { headers: { 'content-type': 'text/xml; charset=utf-8' }, body };
      },
    },
  };
};
