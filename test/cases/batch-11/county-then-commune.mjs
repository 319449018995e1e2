// A Polish register of pharmacies that needs both a county and a commune. The commune list is empty until a county is
// chosen, which sends the form and brings it back with that county's communes. The user expects the pharmacies of every
// commune of every county.
export default (h) => {
  const r = h.random(1202);
  const counties = ['brzezowski', 'jarzębski', 'łękowicki', 'żurawiecki'];
  const stems = ['Olsz', 'Grab', 'Wierzb', 'Klon'];
  const communes = stems.flatMap((stem, c) =>
    ['anów', 'ówka Dolna', 'ieniec', 'owo Małe'].map((end, i) => ({ id: `${c + 21}0${i + 2}`, name: stem + end, c })),
  );
  const all = h.times(126, () => ({
    key: `AP/${r.serial()}`,
    name: `Apteka ${r.pick(['Pod Żurawiem', 'Rumianek', 'Przy Rynku', 'Melisa', 'Źródlana', 'Szałwia'])}`,
    street: `ul. ${r.pick(['Polna', 'Młyńska', 'Długa', 'Szkolna', 'Łąkowa'])} ${r.int(1, 80)}`,
    commune: r.pick(communes),
    state: r.pick(['aktywna', 'aktywna', 'czasowo zamknięta']),
  }));
  const form = (q) => {
    const own = communes.filter(({ c }) => h.plain || String(c + 21) === q.powiat).map((g) => [g.id, g.name]);
    const county = h
      .select('Powiat *', 'powiat', [['', '– wybierz –'], ...counties.map((n, c) => [c + 21, n])], q.powiat)
      .replace('<select', '<select onchange="this.form.gmina.value=\'\';this.form.submit()"');
    const commune = h.select(
      'Gmina *',
      'gmina',
      [['', own.length ? '– wybierz –' : '– najpierw powiat –'], ...own],
      q.gmina,
    );
    return `<h1>Rejestr aptek</h1><form action="/" class="formularz"><fieldset><legend>Położenie</legend>
<div class="pole">${h.plain ? '' : county}</div><div class="pole">${commune}</div></fieldset>
<input type="submit" name="szukaj" value="Szukaj"> <small>* pole wymagane</small></form>`;
  };
  const page = (q) => {
    if (!q.szukaj) return form(q);
    const commune = communes.find((g) => g.id === q.gmina && (h.plain || String(g.c + 21) === q.powiat));
    if (!commune) return `${form(q)}<p class="komunikat">Wskaż powiat oraz gminę.</p>`;
    const hits = all.filter((a) => a.commune === commune);
    if (hits.length === 0) return `${form(q)}<p>Brak wyników.</p>`;
    const rows = hits.map((a) => h.tr([a.key, a.name, a.street, commune.name, a.state]));
    return `${form(q)}<p>Liczba wyników: ${hits.length}</p>
${h.table(['Nr zezwolenia', 'Nazwa', 'Adres', 'Gmina', 'Status'], rows)}`;
  };
  return {
    look: {
      lang: 'pl',
      name: 'Inspektorat Farmaceutyczny w Jarzębcu',
      nav: ['Urząd', 'Komunikaty', 'Rejestry', 'Załatw sprawę'],
      footer: ['Deklaracja dostępności', 'Mapa strony', 'Redakcja'],
      header: '<span class="kontrast"><button type="button">A+</button> <button type="button">Kontrast</button></span>',
    },
    records: all.map(({ key, commune, ...values }) => ({ key, values: { ...values, commune: commune.name } })),
    routes: { '/': page },
  };
};
