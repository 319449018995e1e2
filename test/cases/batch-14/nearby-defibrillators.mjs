// A German defibrillator finder posts a postcode and a radius, chosen by radio buttons, and answers with a table by
// distance. Neighbouring searches overlap, and only the largest radius leaves no gaps. The user gives the postcodes
// and expects each device once.
export default (h) => {
  const r = h.random(1409);
  const devices = h.times(132, () => ({
    key: `AED-${r.serial()}`,
    east: r.next() * 48,
    north: r.next() * 36,
    street: `${r.pick(['Amsel', 'Ginster', 'Ziegel', 'Weiher'])}${r.pick(['weg', 'gasse', 'ring'])} ${r.int(1, 90)}`,
    site: r.pick(['Turnhalle', 'Bankfiliale', 'Feuerwehrhaus', 'Freibad']),
  }));
  const preset = h.plain ? '15' : '3';
  const search = (f) => `<h1>Defibrillator in der Nähe</h1><form method="post" action="/standorte">
<label>Postleitzahl <input name="plz" maxlength="5" required value="${h.esc(f.plz)}"></label>
<fieldset><legend>Umkreis</legend>${['3', '6', '15']
    .map(
      (km) => `<label><input type="radio" name="umkreis"
value="${km}"${km === (f.umkreis ?? preset) ? ' checked' : ''}> ${km} km</label>`,
    )
    .join('')}</fieldset>
<input type="submit" value="Standorte anzeigen"></form>`;
  const results = (_, { form }) => {
    const cell = Number(form.plz) - 62_401;
    if (!Number.isInteger(cell) || cell < 0 || cell > 11) return `${search(form)}<p>Postleitzahl unbekannt.</p>`;
    const away = (d) => Math.hypot(d.east - 6 - (cell % 4) * 12, d.north - 6 - Math.floor(cell / 4) * 12);
    const reach = Math.min(15, Number(form.umkreis) || Number(preset));
    const near = devices.filter((d) => away(d) <= reach).sort((a, b) => away(a) - away(b));
    if (near.length === 0) return `${search(form)}<p>In diesem Umkreis ist kein Gerät gemeldet.</p>`;
    const extra = (d) => [
      `${away(d).toFixed(2).replace('.', ',')} km`,
      `<a href="/route?start=${Number(form.plz)}&amp;ziel=${d.key}">Route</a>`,
    ];
    const rows = near.map((d) => h.tr([d.key, d.site, d.street, ...(h.plain ? [] : extra(d))]));
    const head = ['Gerät', 'Standort', 'Anschrift', ...(h.plain ? [] : ['Luftlinie', ''])];
    return `${search(form)}<h2>${near.length} Standorte</h2>${h.table(head, rows, ' class="contenttable"')}`;
  };
  return {
    look: {
      lang: 'de',
      name: 'Herzsicherer Kreis Ginsterau',
      nav: ['Erste Hilfe', 'Kurse', 'Spenden'],
      footer: ['Impressum', 'Datenschutz'],
    },
    args: ['--set', 'plz={62401..62412}'],
    records: devices.map(({ key, street, site }) => ({ key, values: { street, site } })),
    routes: { '/': () => search({}), '/standorte': results, '/route': () => '<h1>Wegbeschreibung</h1>' },
  };
};
