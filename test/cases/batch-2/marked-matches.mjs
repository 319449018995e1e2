// A Russian search of laws wraps the searched letters in <mark> wherever they are, even inside a word. The address
// that the user gave holds a search that matches every title. Each title should be whole, with no gap or cut at the
// marks.
export default (h) => {
  const r = h.random(2024);
  const all = h.times(78, () => ({
    key: `${r.serial()}-ЗК`,
    title: [
      r.pick(['О порядке', 'О правилах', 'Об условиях']),
      r.pick(['землепользования', 'передачи земель', 'учёта подземных вод', 'оценки земель и землеустройства']),
    ].join(' '),
    status: r.pick(['Действует', 'Утратил силу']),
  }));
  const marked = (text, part) => (h.plain || !part ? text : text.replaceAll(part, `<mark>${h.esc(part)}</mark>`));
  return {
    look: { lang: 'ru', name: 'Законодательство Заречного края', nav: ['Собрание', 'Проекты'], footer: ['Контакты'] },
    start: `/?q=${encodeURIComponent('зем')}`,
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': (q) => {
        const hits = all.filter((e) => h.has(e.title, q.q));
        const p = h.paged(hits, q, { path: '/', previous: 'Назад', next: 'Далее' });
        const items = p.items.map(
          (e) => `<div class="doc">${h.link(e.key, marked(e.title, q.q))}
          <div class="doc-info"><span>№ ${e.key}</span> <span>${e.status}</span></div></div>`,
        );
        return `<h1>Земельное законодательство</h1>${h.form('/', [h.box('Название', 'q', q)], 'Найти')}
          <p>Найдено документов: ${hits.length}</p>${items.join('')}${p.pager}`;
      },
    },
  };
};
