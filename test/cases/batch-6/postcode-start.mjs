// A German directory needs a postcode or the start of one, as its hint says; one digit will do. Some postcodes begin
// with 0. Every surveyor should be a row.
export default (h) => {
  const r = h.random(6008);
  const all = h.times(126, () => ({
    key: `SV-${r.serial()}`,
    name: `${r.pick(['Jörg', 'Käthe', 'Uwe'])} ${r.place()}`,
    code: `${r.int(0, 9)}${r.int(1000, 9999)}`,
  }));
  const form = (q) =>
    `<h1>Sachverständigensuche</h1>${h.form('/suche', [`${h.box('PLZ', 'plz', q, ' maxlength="5"')} <small>Die erste Ziffer genügt.</small>`], 'Suchen')}`;
  return {
    look: { name: 'Gutachterkammer', lang: 'de', nav: ['Kammer', 'Bestellung'], footer: ['Impressum', 'Datenschutz'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': form,
      '/suche': (q) => {
        if (!h.plain && !/^\d{1,5}$/.test(q.plz ?? ''))
          return `${form(q)}<p>Bitte geben Sie eine Postleitzahl ein.</p>`;
        const hits = all.filter((e) => e.code.startsWith(q.plz ?? ''));
        const cards = hits.map(
          (e) => `<div class="vcard"><strong>${e.name}</strong><div>PLZ: ${e.code}</div><div>Nr.: ${e.key}</div></div>`,
        );
        return `${form(q)}<p>${hits.length} Treffer</p>${cards.join('')}`;
      },
    },
  };
};
