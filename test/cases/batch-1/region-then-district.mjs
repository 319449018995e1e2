// A Ukrainian register of notaries has no form. Its first page links to the regions, each region to its districts, and
// only a district's page lists notaries. The register is all of the districts.
export default (h) => {
  const r = h.random(1011);
  const regions = {
    'Верхньорічна область': ['Липовий район', 'Озерний район', 'Старомлинський район'],
    'Залісна область': ['Дубровий район', 'Калиновий район'],
    'Степова область': ['Ковильний район', 'Солоний район', 'Вітряний район'],
    'Прибережна область': ['Лиманний район', 'Чаїний район'],
  };
  const districts = Object.values(regions).flat();
  const all = districts.flatMap((district) =>
    h.times(r.int(4, 13), () => ({
      key: String(r.serial()),
      district,
      name: [
        r.pick(['Гнатюк', 'Коваленко', 'Їжак', 'Бондар', 'Левчук']),
        r.pick(['Олена', 'Ігор', 'Євген', 'Марія']),
      ].join(' '),
      street: `вул. ${r.pick(['Садова', 'Шкільна', 'Ринкова'])}, ${r.int(1, 90)}`,
    })),
  );
  const links = (pairs) =>
    `<ul class="regions">${pairs.map(([to, text]) => `<li><a href="${to}">${text}</a></li>`).join('')}</ul>`;
  const list = (some) =>
    h.table(
      ['Свідоцтво', 'Нотаріус', 'Адреса'],
      some.map((e) => h.tr([e.key, e.name, e.street])),
    );
  const names = Object.keys(regions);
  const crumb = '<p class="crumbs"><a href="/">Реєстр нотаріусів</a></p>';
  return {
    look: { lang: 'uk', name: 'Нотаріальна палата краю', nav: ['Про палату', 'Новини'], footer: ['Контакти'] },
    records: all.map(({ key, name, street }) => ({ key, values: { name, street } })),
    routes: {
      '/': () =>
        `<h1>Реєстр нотаріусів</h1>${h.plain ? list(all) : links(names.map((n, i) => [`/oblast/${i + 1}`, n]))}`,
      ...Object.fromEntries(
        names.map((name, i) => {
          const within = regions[name].map((d) => [`/raion/${districts.indexOf(d) + 101}`, d]);
          return [`/oblast/${i + 1}`, () => `${crumb}<h1>${name}</h1>${links(within)}`];
        }),
      ),
      ...Object.fromEntries(
        districts.map((d, i) => [
          `/raion/${i + 101}`,
          () => `${crumb}<h1>${d}</h1>${list(all.filter((e) => e.district === d))}`,
        ]),
      ),
    },
  };
};
