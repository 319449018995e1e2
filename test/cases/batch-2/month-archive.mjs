// A Greek list of decisions shows only the latest ten, with no pager. A side bar links to each month, with its count.
// The register is all of the months, and each decision should be one row.
export default (h) => {
  const r = h.random(2011);
  const names = [
    'Ιανουάριος',
    'Φεβρουάριος',
    'Μάρτιος',
    'Απρίλιος',
    'Μάιος',
    'Ιούνιος',
    'Ιούλιος',
    'Αύγουστος',
    'Σεπτέμβριος',
  ];
  const all = h
    .times(98, () => ({
      key: `ΑΠ-${r.serial()}`,
      date: r.day('2025-01-01', '2025-09-30'),
      title: [
        r.pick(['Έγκριση δαπάνης', 'Ανάθεση']),
        r.pick(['οδοποιίας', 'φωτισμού', 'καθαριότητας', 'ύδρευσης']),
      ].join(' '),
    }))
    .sort(h.newestFirst);
  const shown = (e) => e.date.split('-').toReversed().join('/');
  const of = (month) => all.filter((e) => e.date.startsWith(`2025-0${month}`));
  const list = (title, some) =>
    `<h1>${title}</h1>${some
      .map(
        (e) => `<div class="item"><h3>${h.link(e.key, e.title)}</h3>
    <span class="code">${e.key}</span> <span class="published">${shown(e)}</span></div>`,
      )
      .join('')}`;
  const months = names.map((name, i) => `<li><a href="/2025/0${i + 1}/">${name} 2025</a> (${of(i + 1).length})</li>`);
  return {
    look: {
      lang: 'el',
      name: 'Δήμος Ακροθαλασσιάς',
      nav: ['Ο Δήμος', 'Υπηρεσίες'],
      footer: ['Επικοινωνία'],
      aside: `<aside><h3>Αρχείο αποφάσεων</h3><ul>${months.toReversed().join('')}</ul></aside>`,
    },
    records: all.map((e) => ({ key: e.key, values: { title: e.title, date: shown(e) } })),
    routes: {
      '/': () => list('Αποφάσεις', h.plain ? all : all.slice(0, 10)),
      ...Object.fromEntries(names.map((name, i) => [`/2025/0${i + 1}/`, () => list(`${name} 2025`, of(i + 1))])),
    },
  };
};
