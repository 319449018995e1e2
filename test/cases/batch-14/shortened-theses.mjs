// A Portuguese thesis catalogue cuts long titles after seven words and adds "[…]". The full title is the tooltip of
// the heading, which is no link. The user expects full titles.
export default (h) => {
  const r = h.random(1418);
  const theses = h.times(121, () => ({
    key: `TD${r.serial()}`,
    values: {
      title: [
        r.pick(['Erosão costeira', 'Gestão da água de rega', 'Memória e trabalho nas salinas']),
        r.pick(['em Vale Sereno', 'na serra do Milhafre', 'no estuário do Arvelo']),
        r.pick(['', `entre ${r.int(1950, 1980)} e ${r.int(1990, 2020)}`, 'segundo os registos municipais']),
      ]
        .join(' ')
        .trim(),
      degree: r.pick(['Mestrado', 'Doutoramento']),
    },
  }));
  const heading = (title) => {
    const words = title.split(' ');
    if (h.plain || words.length <= 7) return `<h3>${title}</h3>`;
    return `<h3 data-toggle="tooltip" title="${title}">${words.slice(0, 7).join(' ')} […]</h3>`;
  };
  const search = (q) => `<h1>Teses e dissertações</h1>${h.form('/teses', [h.box('Título', 'termo', q)], 'Procurar')}`;
  return {
    look: {
      lang: 'pt',
      name: 'Instituto Superior do Arvelo',
      nav: ['Cursos', 'Investigação', 'Biblioteca'],
      footer: ['Privacidade', 'Contactos'],
    },
    records: theses,
    routes: {
      '/': search,
      '/teses': (q) => {
        const found = theses.filter(({ values }) => h.has(values.title, q.termo));
        const p = h.paged(found, q, { path: '/teses', size: 15, previous: 'Anterior', next: 'Seguinte' });
        const items = p.items.map(
          ({ key, values }) => `<div class="media">${heading(values.title)}
<span class="cota">Cota ${key}</span> <span class="grau">${values.degree}</span></div>`,
        );
        return `${search(q)}<p>${found.length} registos</p><div>${items.join('')}</div>${p.pager}`;
      },
    },
  };
};
