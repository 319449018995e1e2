// A Finnish search needs at least one choice in a list box of municipalities, grouped by region. Nothing is chosen at
// first, and several may be. Every licence should be a row.
export default (h) => {
  const r = h.random(8001);
  const regions = { Uusimaa: ['Espoo', 'Porvoo', 'Lohja'], Lappi: ['Inari', 'Kemi', 'Sodankylä'] };
  const towns = Object.values(regions).flat();
  const all = h.times(101, () => ({ key: `AL-${r.serial()}`, name: `Ravintola ${r.place()}`, town: r.pick(towns) }));
  const groups = Object.entries(regions).map(
    ([name, own]) =>
      `<optgroup label="${name}">${own.map((town) => `<option value="${towns.indexOf(town) + 40}">${town}</option>`).join('')}</optgroup>`,
  );
  const form = `<h1>Anniskeluluvat</h1><form method="post" action="/luvat"><label>Kunta (voit valita useita)
    <select name="kunta[]" multiple size="8">${groups.join('')}</select></label><button>Hae</button></form>`;
  return {
    look: { name: 'Elinkeinorekisteri', lang: 'fi', nav: ['Ohjeet', 'Lomakkeet'], footer: ['Tietosuoja'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': () => form,
      '/luvat': (_, { body }) => {
        const chosen = new URLSearchParams(body).getAll('kunta[]').map((code) => towns[code - 40]);
        if (chosen.length === 0 && !h.plain) return `<p role="alert">Valitse vähintään yksi kunta.</p>${form}`;
        const hits = all.filter((e) => chosen.length === 0 || chosen.includes(e.town));
        return `${form}<p>Löytyi ${hits.length} lupaa</p>${h.table(
          ['Lupanumero', 'Toimipaikka', 'Kunta'],
          hits.map((e) => h.tr(Object.values(e))),
        )}`;
      },
    },
  };
};
