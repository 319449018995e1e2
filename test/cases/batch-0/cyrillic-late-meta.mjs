// A Bulgarian site is in windows-1251, which only an old-style meta tag says, after a long list of keywords. The form
// is posted in the same encoding and needs a province, whose value is Cyrillic. Every community centre should be a
// row, with readable text.
export default (h) => {
  const r = h.random(9118);
  const code = h.charset('windows-1251');
  const areas = ['Белоград', 'Горна Река', 'Липово', 'Ясенец'];
  const all = h.times(118, () => ({
    key: `NC-${r.serial()}`,
    area: r.pick(areas),
    name: `${r.pick(['Просвета', 'Пробуда', 'Светлина', 'Съгласие', 'Зора'])} ${r.int(1870, 1960)}`,
    head: `${r.pick(['Мария', 'Елена', 'Радка'])} ${r.pick(['Колева', 'Добрева', 'Янчева'])}`,
  }));
  const look = {
    name: 'Регистър на читалищата',
    lang: 'bg',
    nav: ['Начало', 'Регистри', 'Документи'],
    footer: ['Контакти', 'Карта на сайта'],
    head: `<meta name="keywords" content="${'читалище, регистър, култура, библиотека, '.repeat(8)}">
      <META HTTP-EQUIV="Content-Type" CONTENT="text/html; charset=${h.plain ? 'utf-8' : 'windows-1251'}">`,
  };
  const send = (main) =>
    h.plain ? main : { headers: { 'content-type': 'text/html' }, body: code.bytes(h.furnished(look, main)) };
  const top = (f) =>
    `<h1>Справка по област</h1>
      <form method="post" action="/spravka.php">${h.select(
        'Област',
        'oblast',
        [['', '-- изберете --'], ...areas],
        f.oblast,
      )} <input type="submit" name="go" value="Търси"></form>`;
  return {
    look,
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': () => send(top({})),
      '/spravka.php': (q, request) => {
        const f = h.plain ? request.form : code.fields(request.body);
        const hits = all.filter((e) => e.area === f.oblast);
        return send(
          top(f) +
            (!f.oblast
              ? '<p>Моля, изберете област.</p>'
              : `<p>Намерени записи: ${hits.length}</p>${
                  hits.length
                    ? h.table(
                        ['Рег. №', 'Читалище', 'Област', 'Председател'],
                        hits.map((e) => h.tr([e.key, e.name, e.area, e.head])),
                      )
                    : ''
                }`),
        );
      },
    },
  };
};
