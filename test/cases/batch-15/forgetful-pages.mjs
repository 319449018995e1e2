// A Polish register of monuments posts its search and shows at most 45 matches, 15 to a page. The page links carry no
// criteria, so they lead into the unfiltered list. A commune and a kind together always fit on one page.
// The user expects every monument.
export default (h) => {
  const r = h.random(1510);
  const communes = ['Brzózki Małe', 'Czaplinek Leśny', 'Jaworowo', 'Rdestów', 'Wrzosiny'];
  const kinds = ['Dwór', 'Kapliczka', 'Młyn', 'Spichlerz'];
  const monuments = communes
    .flatMap((commune) =>
      kinds.flatMap((kind) =>
        h.times(r.int(4, 10), () => ({
          key: `A-${r.serial()}`,
          values: { commune, kind, built: `${r.int(1720, 1935)} r` },
        })),
      ),
    )
    .sort((a, b) => a.key.localeCompare(b.key));
  const search = (f) => `<h1>Rejestr zabytków</h1><form method="post" action="/wyniki">
${h.select('Gmina', 'gmina', [['', 'wszystkie'], ...communes], f.gmina)}
${h.select('Obiekt', 'obiekt', [['', 'wszystkie'], ...kinds], f.obiekt)}<button>Szukaj</button></form>`;
  const results = (q, { form }) => {
    const { gmina = '', obiekt = '' } = { ...q, ...form };
    const found = monuments.filter(({ values }) => h.has(values.commune, gmina) && h.has(values.kind, obiekt));
    const keep = h.plain ? { gmina, obiekt } : {};
    const p = h.paged(found.slice(0, 45), q, { path: '/wyniki', size: 15, keep, previous: 'Wstecz', next: 'Dalej' });
    const items = p.items.map(
      ({ key, values }) => `<li><h3>${key}</h3><span class="obiekt">${values.kind}</span>
<span class="gmina">${values.commune}</span> <span class="rok">${values.built}.</span></li>`,
    );
    const cut = found.length > 45 ? ' Wyświetlamy tylko 45 pierwszych.' : '';
    return `${search({ gmina, obiekt })}<p>Znaleziono: ${found.length}.${cut}</p><ul>${items.join('')}</ul>${p.pager}`;
  };
  return {
    look: { lang: 'pl', name: 'Konserwator Ziemi Rdestowskiej', nav: ['Urząd', 'Dotacje'], footer: ['Kontakt'] },
    records: monuments,
    routes: { '/': () => search({}), '/wyniki': results },
  };
};
