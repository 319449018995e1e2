// A Russian archive numbers its pages from the oldest, so it opens on the highest page, which is short, and the way on
// counts down to 1. Every decree should be a row.
export default (h) => {
  const r = h.random(8009);
  const all = h
    .times(107, () => ({
      key: `П-${r.serial()}`,
      title: `${r.pick(['О тарифах', 'О благоустройстве', 'Об охране парка'])} № ${r.int(1, 99)}`,
      date: r.day('2020-01-01', '2025-12-01'),
    }))
    .sort(h.newestFirst);
  const pages = h.times(6, (i) => all.slice(Math.max(0, i * 20 - 13), i * 20 + 7));
  const numberOf = (i) => (h.plain ? i + 1 : 6 - i);
  const shown = (e) => e.date.split('-').reverse().join('.');
  const page = (q) => {
    const at = Math.max(
      0,
      pages.findIndex((_, i) => numberOf(i) === Number(q.PAGEN_1)),
    );
    const links = pages.map((_, i) =>
      i === at
        ? `<b>${numberOf(i)}</b>`
        : Math.abs(i - at) <= 2
          ? `<a href="/?PAGEN_1=${numberOf(i)}">${numberOf(i)}</a>`
          : '',
    );
    const items = pages[at].map(
      (e) =>
        `<p class="news-item"><span class="date">${shown(e)}</span> ${h.link(e.key, `<b>${e.title}</b>`)}<br><small>${e.key}</small></p>`,
    );
    return `<h1>Постановления</h1><div class="news-list">${items.join('')}</div><div>Страницы: ${links.join(' ')}</div>`;
  };
  return {
    look: { name: 'Администрация Заречья', lang: 'ru', nav: ['Город', 'Приёмная'], footer: ['Контакты'] },
    records: all.map((e) => ({ key: e.key, values: { title: e.title, date: shown(e) } })),
    routes: { '/': page },
  };
};
