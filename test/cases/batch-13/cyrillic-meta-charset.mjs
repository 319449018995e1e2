// A Russian register in windows-1251, named only in an old meta tag. Names have guillemets, dashes and the number
// sign, and the next page is an offset. The user expects every school, in readable letters.
export default (h) => {
  const r = h.random(1317);
  const all = h.times(106, () => ({
    key: `Л-${r.serial()}`,
    name: `${r.pick(['Школа', 'Лицей', 'Гимназия'])} № ${r.int(1, 90)} «${r.pick(['Берёзка', 'Исток', 'Радуга'])}»`,
    place: `${r.pick(['с. Ясенево', 'п. Заречный', 'г. Светлоярск'])} – ул. ${r.pick(['Луговая', 'Полевая'])}`,
    state: r.pick(['действует', 'приостановлена', 'прекращена']),
  }));
  const name = h.plain ? 'utf-8' : 'windows-1251';
  const look = {
    lang: 'ru',
    name: 'Комитет образования Светлоярска',
    nav: ['О комитете', 'Документы', 'Приём граждан'],
    footer: ['Карта сайта', 'Контакты'],
    head: `<META HTTP-EQUIV="Content-Type" CONTENT="text/html; charset=${name}">`,
  };
  const { bytes } = h.charset('windows-1251');
  const page = (q) => {
    const from = Math.max(0, Number(q.start) || 0);
    const rows = all.slice(from, from + 25).map((s) => h.tr([s.key, s.name, s.place, s.state]));
    const html = h.furnished(
      look,
      `<h1>Реестр лицензий</h1><p>Всего записей: ${all.length}</p>
${h.table(['Номер', 'Организация', 'Адрес', 'Состояние'], rows, ' class="data-table"')}<font class="text">
${from > 0 ? `<a href="/?start=${Math.max(0, from - 25)}">Пред.</a>` : 'Пред.'} |
${from + 25 < all.length ? `<a href="/?start=${from + 25}">След.</a>` : 'След.'}</font>`,
    );
    return { headers: { 'content-type': 'text/html' }, body: h.plain ? html : bytes(html) };
  };
  return { look, records: all.map(({ key, ...values }) => ({ key, values })), routes: { '/': page } };
};
