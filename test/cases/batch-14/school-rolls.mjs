// A Polish form posts a school year, which must be chosen, and lists each school's pupils without repeating the year.
// Many schools have the same number every year. The user expects a row for each school and year, with the year in it.
export default (h) => {
  const r = h.random(1411);
  const terms = ['2021/2022', '2022/2023', '2023/2024', '2024/2025'];
  const schools = h.times(44, (i) => ({
    key: `SP-${r.serial()}`,
    first: r.int(110, 640),
    growth: !h.plain && i % 5 < 2 ? 0 : r.int(3, 17),
    village: `${r.pick(['Olszynki', 'Żurawce', 'Jeżówka', 'Trzcinice'])} ${r.pick(['Dolne', 'Górne', 'Leśne'])}`,
  }));
  const pupils = (school, term) => String(school.first + school.growth * terms.indexOf(term));
  const screen = (_, { form }) => {
    const top = `<h1>Liczba uczniów w szkołach</h1><form method="post" action="/">
${h.select('Rok szkolny', 'ddlOkres', [['', '– wybierz –'], ...terms], form.ddlOkres)}
<input type="submit" name="btnPokaz" value="Pokaż"></form>`;
    if (!terms.includes(form.ddlOkres)) return `${top}<p>Wybierz rok szkolny.</p>`;
    const lines = schools.map(
      (school) => `<li class="szkola"><b>${school.key}</b>
<div>Miejscowość: <span>${school.village}</span></div>
<div>Uczniowie: <span>${pupils(school, form.ddlOkres)}</span></div></li>`,
    );
    return `${top}<ul class="wyniki">${lines.join('')}</ul>`;
  };
  return {
    look: {
      lang: 'pl',
      name: 'Oświata Powiatu Trzcinickiego',
      nav: ['Rekrutacja', 'Stypendia', 'Statystyki'],
      footer: ['Dostępność', 'Kontakt'],
    },
    split: true,
    records: schools.map((school) => ({
      key: school.key,
      values: { terms, pupils: terms.map((term) => pupils(school, term)) },
    })),
    routes: { '/': screen },
  };
};
