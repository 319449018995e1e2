// A Brazilian JSF application keeps each view on the server. Its search button and its "Próxima" are links whose
// script adds a field to the form and posts it, with the view's state. Every process should be a row.
export default (h) => {
  const r = h.random(2001);
  const all = h.times(88, () => ({
    key: `${r.serial()}-2024`,
    party: [r.pick(['Mineração', 'Agropecuária', 'Posto']), r.pick(['Ipê Roxo', 'São Brás', 'Araçá'])].join(' '),
    kind: r.pick(['Licença Prévia', 'Licença de Operação', 'Outorga']),
  }));
  const views = new Map();
  const command = (id, text) =>
    h.plain
      ? `<button name="f:${id}" value="f:${id}">${text}</button>`
      : `<a href="#" onclick="mojarra.jsfcljs(document.getElementById('f'),{'f:${id}':'f:${id}'},'');return false">
      ${text}</a>`;
  const results = ({ name, page }) => {
    const hits = all.filter((e) => h.has(e.party, name));
    const p = h.paged(hits, { page }, { path: '', size: 15 });
    return `${h.table(
      ['Processo', 'Interessado', 'Tipo'],
      p.items.map((e) => h.tr(Object.values(e))),
      ' id="f:tab"',
    )}
      <div>${p.page > 1 ? command('j_idt41', 'Anterior') : ''} Página ${p.page} de ${p.pages}
      ${p.page < p.pages ? command('j_idt43', 'Próxima') : ''}</div>`;
  };
  const view = (state) => {
    const id = `-40${r.int(1e8, 9e8)}:7${views.size}`;
    views.set(id, state);
    return `<script>var mojarra = { jsfcljs: function (form, fields) {
        for (var name in fields) {
          var input = document.createElement('input');
          input.type = 'hidden'; input.name = name; input.value = fields[name]; form.appendChild(input);
        }
        form.submit();
      } };</script><h1>Consulta de processos</h1>
      <form id="f" name="f" method="post" action="/consulta.jsf"><input type="hidden" name="f" value="f">
      ${h.box('Interessado', 'f:nome', { 'f:nome': state.name })} ${command('j_idt22', 'Pesquisar')}
      ${state.page ? results(state) : ''}<input type="hidden" name="javax.faces.ViewState" value="${id}"></form>`;
  };
  return {
    look: {
      lang: 'pt-BR',
      name: 'Instituto Ambiental do Cerrado Alto',
      nav: ['Serviços', 'Legislação'],
      footer: ['Ouvidoria'],
    },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': () => view({}),
      '/consulta.jsf': (_, { method, form }) => {
        if (method !== 'POST') return view({});
        const state = views.get(form['javax.faces.ViewState']);
        if (!state) return { status: 500, main: '<h1>Erro</h1><p>A página expirou. <a href="/">Voltar</a></p>' };
        if (form['f:j_idt22']) return view({ name: form['f:nome'], page: 1 });
        const step = Boolean(form['f:j_idt43']) - Boolean(form['f:j_idt41']);
        return view({ ...state, page: state.page && state.page + step });
      },
    },
  };
};
