// A Norwegian post journal has five pages, and a line above them says that only the hundred newest entries are shown,
// and that older ones must be asked for. There is no form. Those should be kept, and not called complete.
export default (h) => {
  const r = h.random(4013);
  const all = h
    .times(100, () => ({
      key: `J${r.serial()}`,
      date: r.day('2025-10-01', '2025-11-30'),
      title: [r.pick(['Søknad om', 'Klage på', 'Svar om']), r.pick(['brøyting', 'båtplass', 'byggetillatelse'])].join(
        ' ',
      ),
      unit: r.pick(['Teknisk', 'Oppvekst', 'Næring']),
    }))
    .sort(h.newestFirst);
  const note = '<p>Bare de 100 nyeste journalpostene vises. Kontakt arkivet for innsyn i eldre poster.</p>';
  const page = (q) => {
    const p = h.paged(all, q, { path: '/', previous: 'Forrige', next: 'Neste' });
    const rows = p.items.map((e) => h.tr(Object.values(e)));
    return `<h1>Postliste</h1>${h.plain ? '' : note}${h.table(['Nr.', 'Dato', 'Tittel', 'Enhet'], rows)}${p.pager}`;
  };
  return {
    look: { lang: 'nb', name: 'Fjordvær kommune', nav: ['Tjenester', 'Politikk'], footer: ['Personvern'] },
    unreachable: !h.plain,
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: { '/': page },
  };
};
