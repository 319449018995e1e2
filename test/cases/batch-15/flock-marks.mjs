// An Icelandic register of flock marks writes every accented letter as a numeric entity and declares no encoding, so
// a browser posts its form in windows-1252, as the server expects. A district must be picked, and most have accents.
// The user expects the marks of every district.
export default (h) => {
  const r = h.random(1501);
  const districts = ['Álftavík', 'Grenidalur', 'Hrafnafjörður', 'Þokunes', 'Selmýri'];
  const marks = h.times(124, () => ({
    key: `FM${r.serial()}`,
    values: {
      farm: r.pick(['Lyng', 'Fífu', 'Stekkjar', 'Mosa']) + r.pick(['holt', 'staðir', 'bakki', 'gerði']),
      district: r.pick(districts),
    },
  }));
  const look = {
    lang: 'is',
    head: '',
    name: 'Markaskrá Þokuness',
    nav: ['Fréttir', 'Réttir', 'Reglur'],
    footer: ['Hafa samband'],
  };
  const page = (chosen, below) => {
    const main = `<h1>Leit að mörkum</h1><form method="post" action="/leit.asp">
${h.select('Sveit', 'sveit', districts, chosen)} <input type="submit" value="Leita"></form>${below}`;
    return {
      headers: { 'content-type': `text/html${h.plain ? '; charset=windows-1252' : ''}` },
      body: h.furnished(look, main).replace(/\P{ASCII}/gu, (letter) => `&#${letter.codePointAt(0)};`),
    };
  };
  return {
    look,
    records: marks,
    routes: {
      '/': () => page('', ''),
      '/leit.asp': (_, { body }) => {
        const { sveit } = h.charset('windows-1252').fields(body);
        const items = marks
          .filter(({ values }) => values.district === sveit)
          .map(({ key, values }) => `<li><b>${key}</b> <span>${values.farm}</span> <i>${values.district}</i></li>`);
        return page(sveit, items.length ? `<ul class="mork">${items.join('')}</ul>` : '<p>Ekkert fannst.</p>');
      },
    },
  };
};
