// A Russian page is laid out in tables, and each auction is a small table of its own, with labels at the left and
// values at the right. Each auction should be one row, and no label a value.
export default (h) => {
  const r = h.random(3015);
  const labels = { key: 'Номер лота', item: 'Имущество', seller: 'Организатор', price: 'Начальная цена' };
  const all = h.times(57, () => ({
    key: `Л-${r.serial()}`,
    item: `${r.pick(['Гараж', 'Склад', 'Участок'])}, ул. ${r.pick(['Лесная', 'Южная'])}, ${r.int(1, 80)}`,
    seller: r.pick(['ООО «Вектор»', 'АО «Заря»', 'МУП «Жилфонд»']),
    price: `${r.int(90, 980)} 000 руб.`,
  }));
  const lot = (e) => `<table width="100%" border="1" cellspacing="0">
    ${Object.entries(labels)
      .map(([name, label]) => h.tr([`<b>${label}:</b>`, e[name]]))
      .join('')}</table><br>`;
  const page = (q) => {
    const p = h.paged(all, q, { path: '/', size: 10, previous: 'Пред.', next: 'След.' });
    const list = h.plain
      ? h.table(
          Object.values(labels),
          p.items.map((e) => h.tr(Object.values(e))),
        )
      : p.items.map(lot).join('');
    return `<table width="100%"><tr><td width="160"><table>${h.tr(['<a href="/section/1">О фонде</a>'])}
      ${h.tr(['<a href="/section/2">Документы</a>'])}</table></td><td><h2>Торги</h2>${list}${p.pager}</td></tr>
      </table>`;
  };
  return {
    look: { lang: 'ru', name: 'Фонд имущества Приозёрья', nav: ['О фонде', 'Документы'], footer: ['Контакты'] },
    never: ['Организатор', 'Начальная цена'],
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: { '/': page },
  };
};
