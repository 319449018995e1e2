// A Finnish list of restaurant inspections shows the grade only as a small drawing with a title, and the kind of
// place only as a labelled icon. The user expects both in words.
export default (h) => {
  const r = h.random(1504);
  const grades = { Erinomainen: 'green', Tyydyttävä: 'gold', Heikko: 'crimson' };
  const kinds = { Kahvila: '☕', Ravintola: '🍴', Leipomo: '🥖' };
  const places = h.times(102, () => ({
    key: `T-${r.serial()}`,
    values: {
      name: `${r.pick(['Iloinen', 'Pieni', 'Vanha', 'Uusi'])} ${r.pick(['Siili', 'Majakka', 'Mylly', 'Puolukka'])}`,
      grade: r.pick(Object.keys(grades)),
      kind: r.pick(Object.keys(kinds)),
    },
  }));
  const grade = (text) =>
    h.plain
      ? text
      : `<svg role="img" width="16" height="16"><title>${text}</title>
<circle cx="8" cy="8" r="7" fill="${grades[text]}"/></svg>`;
  const icons = Object.keys(kinds);
  const kind = (text) => (h.plain ? text : `<i class="ikoni i${icons.indexOf(text)}" role="img" title="${text}"></i>`);
  const style = icons.map((text, i) => `.i${i}::before{content:"${kinds[text]}"}`).join('');
  const card = ({ key, values }) => `<li class="kohde"><h3>${values.name}</h3><div class="tunnus">${key}</div>
<div class="laji">${kind(values.kind)}</div><div class="arvio">${grade(values.grade)}</div></li>`;
  return {
    look: { lang: 'fi', name: 'Puolukkalan terveysvalvonta', nav: ['Luvat', 'Ohjeet'], footer: ['Yhteystiedot'] },
    records: places,
    routes: {
      '/': (q) => {
        const p = h.paged(places, q, { path: '/', previous: 'Edellinen', next: 'Seuraava' });
        return `<style>${style}</style><h1>Tarkastustulokset</h1><p>${places.length} kohdetta</p>
<ul>${p.items.map(card).join('')}</ul>${p.pager}`;
      },
    },
  };
};
