// A Polish register is sent in ISO-8859-2, which the header and a meta element both name. The user expects the
// letters that a browser shows.
export default (h) => {
  const r = h.random(9147);
  const look = {
    name: 'BIP Gminy Łęczyce Dolne',
    lang: 'pl',
    nav: ['Urząd', 'Ogłoszenia', 'Rejestry'],
    footer: ['Redakcja', 'Kontakt'],
  };
  const all = h.times(72, () => ({
    key: `ZA.${r.serial()}`,
    owner: `${r.pick(['Łukasz', 'Błażej', 'Józef'])} ${r.pick(['Śliwiński', 'Żółtek', 'Dąbrowski', 'Źrebiec'])}`,
    street: `ul. ${r.pick(['Świętokrzyska', 'Łąkowa', 'Książęca'])} ${r.int(1, 60)}`,
  }));
  const encoding = h.plain ? 'utf-8' : 'iso-8859-2';
  look.head = `<meta http-equiv="Content-Type" content="text/html; charset=${encoding}">`;
  const page = (q) => {
    const p = h.paged(all, q, { path: '/', previous: 'poprzednia', next: 'następna' });
    const rows = p.items.map((x) => h.tr([x.key, `<b>${x.owner}</b>`, x.street]));
    const text = h.furnished(
      look,
      `<h1>Zezwolenia na sprzedaż alkoholu</h1><p>Liczba pozycji: ${all.length}</p>
  ${h.table(['Znak sprawy', 'Przedsiębiorca', 'Adres punktu'], rows)}${p.pager}`,
    );
    return {
      headers: { 'content-type': `text/html; charset=${encoding}` },
      body: h.plain ? text : h.charset(encoding).bytes(text),
    };
  };
  const routes = { '/': page };
  return { look, records: all.map((x) => ({ key: x.key, values: { owner: x.owner, street: x.street } })), routes };
};
