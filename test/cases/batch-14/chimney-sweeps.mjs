// A Finnish rescue service lists its chimney sweeps as cards on one page, with no count. The page's only form is the
// site search in the masthead, which posts and finds safety guides. The user expects the sweeps, and no guides.
export default (h) => {
  const r = h.random(1401);
  const village = () => r.pick(['Kuusi', 'Haapa', 'Leppä', 'Honka', 'Kaisla']) + r.pick(['vaara', 'lampi', 'niemi']);
  const sweeps = h.times(74, () => ({
    key: `NU-${r.serial()}`,
    values: { firm: `${village()}n ${r.pick(['Nuohous', 'Hormityö', 'Piippuhuolto'])} Oy`, area: village() },
  }));
  const guides = ['Takan', 'Saunan', 'Kiukaan', 'Palovaroittimen', 'Sammuttimen'].flatMap((thing) =>
    ['huolto', 'tarkastus', 'turvallinen käyttö'].map((topic) => `${thing} ${topic}`),
  );
  const masthead = `<form class="masthead-haku" method="post" action="/haku">
<input name="hakusana" placeholder="Mitä etsit?" aria-label="Hae sivustolta"><input type="submit" value="Hae"></form>`;
  const card = ({ key, values }) => `<div class="yhteyskortti"><h2>${values.firm}</h2>
<dl><dt>Tunnus</dt><dd>${key}</dd><dt>Toimialue</dt><dd>${values.area}</dd></dl></div>`;
  return {
    look: {
      lang: 'fi',
      name: 'Kaislavaaran pelastuslaitos',
      nav: ['Asukkaille', 'Yrityksille', 'Oppaat'],
      footer: ['Tietosuoja', 'Palaute'],
      header: h.plain ? '' : masthead,
    },
    start: '/asukkaille/nuohoojat',
    records: sweeps,
    routes: {
      '/': () => '<h1>Etusivu</h1><p><a href="/asukkaille/nuohoojat">Alueen nuohoojat</a></p>',
      '/asukkaille/nuohoojat': () => `<h1>Alueen nuohoojat</h1><div class="kortit">${sweeps.map(card).join('')}</div>`,
      '/haku': (_, { form }) => {
        const found = guides.filter((title) => h.has(title, form.hakusana));
        const teasers = found.map(
          (title) => `<article><h2><a href="/opas?n=${guides.indexOf(title)}">${title}</a></h2>
<p>Lue ohjeet kodin paloturvallisuudesta.</p></article>`,
        );
        return `<h1>Hakutulokset</h1><p>${found.length} osumaa</p>${teasers.join('')}`;
      },
      '/opas': (q) => `<h1>${guides[q.n] ?? 'Opas'}</h1><p>Noudata aina valmistajan ohjeita.</p>`,
    },
  };
};
