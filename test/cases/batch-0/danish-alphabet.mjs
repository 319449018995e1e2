// A Danish list of associations opens on the letter A. A bar links to the other letters that have entries, with Æ, Ø,
// Å and 0-9 at its end. S alone has a second page. The count is that of the letter shown. The register is all of the
// letters.
export default (h) => {
  const r = h.random(9103);
  const stems = [
    'Asklund',
    'Agerby',
    'Birkely',
    'Dalholm',
    'Egevang',
    'Fjordby',
    'Holmely',
    'Kildeby',
    'Lindevang',
    'Mosely',
    'Skovly',
    'Strandby',
    'Solvang',
    'Søholm',
    'Stenby',
    'Toftely',
    'Vestby',
    'Æblelund',
    'Østervang',
    'Åkær',
    '4-Kløverens',
  ];
  const all = h
    .times(176, (i) => ({
      key: `F${r.serial()}`,
      name: `${stems[i % stems.length]} ${r.pick([
        'Roklub',
        'Skakklub',
        'Kor',
        'Idrætsforening',
        'Teaterforening',
        'Spejdere',
        'Jagtforening',
      ])}`,
      since: String(r.int(1920, 2022)),
    }))
    .sort((a, b) => a.name.localeCompare(b.name, 'da'));
  const of = (e) => (/^\d/.test(e.name) ? '0-9' : e.name[0]);
  const page = (q) => {
    const now = q.bogstav ?? 'A';
    const hits = h.plain ? all : all.filter((e) => of(e) === now);
    const bar = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZÆØÅ'.split(''), '0-9']
      .map((l) =>
        l === now
          ? `<b>${l}</b>`
          : all.some((e) => of(e) === l)
            ? `<a href="/?bogstav=${encodeURIComponent(l)}">${l}</a>`
            : `<span class="tom">${l}</span>`,
      )
      .join(' | ');
    const p = h.paged(hits, q, { path: '/', size: 25, previous: 'Forrige', next: 'Næste' });
    return `<h1>Godkendte foreninger</h1>${h.plain ? '' : `<p class="indeks">${bar}</p>`}
      <p>${hits.length} foreninger</p>${h.table(
        ['Forening', 'Foreningsnr.', 'Stiftet'],
        p.items.map((e) => h.tr([h.link(e.key, e.name), e.key, e.since])),
      )}${p.pager}`;
  };
  return {
    look: {
      name: 'Nørvig Kommune',
      lang: 'da',
      nav: ['Borger', 'Erhverv', 'Fritid', 'Politik'],
      footer: ['Cookies', 'Tilgængelighed', 'Kontakt'],
    },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: { '/': page },
  };
};
