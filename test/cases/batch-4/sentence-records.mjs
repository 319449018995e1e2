// An Italian list of bankruptcies gives each as one sentence in a bullet, with only the firm in bold, and no links.
// Some name a second receiver. Each bullet should be a row that keeps the firm, the date and the receivers.
export default (h) => {
  const r = h.random(4024);
  const receiver = () => `${r.pick(['avv.', 'dott.'])} ${r.pick(['Ferrario', 'Lanzi', 'De Santis', 'Orrù'])}`;
  const all = h.times(59, () => ({
    key: `${r.serial()}/2025`,
    firm: [
      r.pick(['Officine', 'Calzature', 'Edilizia']),
      r.pick(['Brembo Alto S.r.l.', 'Aurora S.p.A.', 'Tre Valli S.n.c.']),
    ].join(' '),
    date: [r.day('2025-01-01', '2025-11-01').split('-').toReversed().join('.')],
    receivers: h.times(r.pick([1, 1, 2]), receiver),
  }));
  const sentence = (e) => `<li>Procedura n. ${e.key} a carico di <b>${e.firm}</b>, aperta il ${e.date[0]};
    ${e.receivers.length > 1 ? 'curatori' : 'curatore'} ${e.receivers.join(' e ')}.</li>`;
  const grid = h.table(
    ['Procedura', 'Impresa', 'Apertura', 'Curatori'],
    all.map((e) => h.tr(Object.values(e))),
  );
  return {
    look: { lang: 'it', name: 'Tribunale di Valserena', nav: ['Uffici', 'Modulistica'], footer: ['Note legali'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': () => `<h1>Procedure concorsuali</h1><p>Elenco delle procedure aperte nell’anno.</p>
        ${h.plain ? grid : `<ul>${all.map(sentence).join('')}</ul>`}`,
    },
  };
};
