// A Portuguese WordPress archive, paged as /page/2/, with a 404 past the end. Widgets on every page repeat the five
// newest notices and list the other categories. The user expects each notice once, with its date and summary.
export default (h) => {
  const r = h.random(1316);
  const topics = ['Corte de trânsito', 'Hasta pública', 'Limpeza de terrenos', 'Alteração de loteamento'];
  const months = ['Janeiro', 'Março', 'Maio', 'Julho', 'Setembro', 'Novembro'];
  const all = h.times(91, (i) => ({
    key: `E${r.serial()}`,
    topic: r.pick(topics),
    date: `${28 - (i % 16)} de ${months[5 - (i >> 4)]}, 2025`,
    text: `Torna-se pública a decisão relativa ao lugar de ${r.place()}`,
  }));
  const title = (e) => h.link(e.key, `Edital ${e.key} – ${e.topic}`);
  const path = (n) => `/categoria/editais/${n > 1 ? `page/${n}/` : ''}`;
  const page = (n) => () => {
    const posts = all.slice(n * 10 - 10, n * 10).map(
      (e) => `<article class="post type-post hentry category-editais">
<header class="entry-header"><h2 class="entry-title">${title(e)}</h2><div class="entry-meta">
<span class="posted-on"><time class="entry-date">${e.date}</time></span> <span class="byline">por Secretaria</span>
</div></header><div class="entry-summary"><p>${e.text}. ${h.link(e.key, 'Ler mais')}</p></div></article>`,
    );
    const to = (m, text, more = '') => `<a class="${more}page-numbers" href="${path(m)}">${text}</a>`;
    const numbers = h
      .times(10, (i) => i + 1)
      .map((m) => {
        if (m === n) return `<span aria-current="page" class="page-numbers current">${m}</span>`;
        if (m === 1 || m === 10 || Math.abs(m - n) === 1) return to(m, m);
        return Math.abs(m - n) === 2 ? '<span class="page-numbers dots">…</span>' : '';
      });
    const widgets = `<div id="secondary" class="widget-area"><section class="widget widget_recent_entries">
<h2>Artigos recentes</h2><ul>${all
      .slice(0, 5)
      .map((e) => `<li>${title(e)}</li>`)
      .join('')}</ul></section>
<section class="widget widget_categories"><h2>Categorias</h2><ul><li><a href="${path(1)}">Editais</a> (91)</li>
<li><a href="/section/2">Notícias</a> (214)</li><li><a href="/section/3">Eventos</a> (37)</li></ul></section></div>`;
    return `<div id="primary"><h1 class="page-title">Categoria: Editais</h1>${posts.join('')}
<nav class="navigation pagination"><div class="nav-links">${n > 1 ? to(n - 1, 'Anterior', 'prev ') : ''}
${numbers.join(' ')} ${n < 10 ? to(n + 1, 'Seguinte', 'next ') : ''}</div></nav></div>${h.plain ? '' : widgets}`;
  };
  return {
    look: {
      lang: 'pt-PT',
      name: 'Município de Vale Sereno',
      nav: ['Autarquia', 'Notícias', 'Eventos'],
      footer: ['Privacidade', 'Contactos'],
    },
    start: path(1),
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': () => `<h1>Bem-vindo</h1><a href="${path(1)}">Editais</a>`,
      ...Object.fromEntries(h.times(10, (i) => [path(i + 1), page(i + 1)])),
    },
  };
};
