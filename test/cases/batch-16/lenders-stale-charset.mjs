// A Russian register is sent in windows-1251, as its HTTP header says, but its template still has a meta tag for UTF-8.
// A browser believes the header. The user expects readable Cyrillic, and whole names despite their bare < and & signs.
export default (h) => {
  const r = h.random(1623);
  const words = ['Заря', 'Опора', 'Ёлочка', 'Северный ключ', 'Рубль & Копейка', 'Займ < 24'];
  const all = h.times(109, () => ({
    key: `МФ-${r.serial()}`,
    name: `ООО «${r.pick(words)}»`,
    town: r.pick(['Верхнеозёрск', 'Лесоярск', 'Тихоборье']),
    order: `№ ${r.int(100, 999)}-п`,
  }));
  const look = { name: 'Реестр заимодавцев', lang: 'ru', nav: ['О службе', 'Документы'], footer: ['Контакты'] };
  const page = (q) => {
    const p = h.paged(all, q, { path: '/', previous: 'Пред.', next: 'След.' });
    const rows = p.items.map((x) => h.tr([x.key, x.name, x.town, x.order]));
    const main = `<h1>Микрофинансовые организации</h1><p>Записи ${p.first} - ${p.last} из ${all.length}</p>
${h.table(['Рег. номер', 'Наименование', 'Город', 'Приказ'], rows, ' class="data-table"')}${p.pager}`;
    if (h.plain) return main;
    const body = h.charset('windows-1251').bytes(h.furnished(look, main));
    return { headers: { 'content-type': 'text/html; charset=windows-1251' }, body };
  };
  return { look, records: all.map(({ key, ...values }) => ({ key, values })), routes: { '/': page } };
};
