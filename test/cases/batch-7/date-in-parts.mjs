// An Italian notice board takes each end of its period as three menus, for day, month and year, and starts on the last
// month. It refuses a search with more than 80 matches. Every notice should be a row.
export default (h) => {
  const r = h.random(7005);
  const all = h
    .times(168, () => ({
      key: `ALB-${r.serial()}`,
      date: r.day('2023-01-01', '2025-12-31'),
      subject: `${r.pick(['Determina', 'Ordinanza', 'Delibera'])} via ${r.place()}`,
    }))
    .sort(h.newestFirst);
  const months = 'gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre'.split(
    ' ',
  );
  const preset = { d1: 1, m1: 12, a1: 2025, d2: 31, m2: 12, a2: 2025 };
  const parts = (q, end) =>
    [
      h.select(
        'giorno',
        `d${end}`,
        h.times(31, (i) => i + 1),
        q[`d${end}`],
      ),
      h.select(
        'mese',
        `m${end}`,
        months.map((text, i) => [i + 1, text]),
        q[`m${end}`],
      ),
      h.select('anno', `a${end}`, [2023, 2024, 2025], q[`a${end}`]),
    ].join(' ');
  const form = (q) =>
    `<h1>Albo pretorio</h1>${h.form('/atti', h.plain ? [] : [`Dal ${parts(q, 1)}`, `Al ${parts(q, 2)}`], 'Cerca')}`;
  const shown = (iso) => iso.split('-').reverse().join('/');
  return {
    look: { name: 'Comune di Valdorso', lang: 'it', nav: ['Servizi', 'Uffici'], footer: ['Note legali'] },
    records: all.map((e) => ({ key: e.key, values: { subject: e.subject, date: shown(e.date) } })),
    routes: {
      '/': () => form(preset),
      '/atti': (given) => {
        const q = { ...preset, ...given };
        const [from, to] = [1, 2].map((end) =>
          ['a', 'm', 'd'].map((part) => String(q[part + end]).padStart(2, '0')).join('-'),
        );
        const hits = all.filter((e) => h.plain || (e.date >= from && e.date <= to));
        if (hits.length > 80 && !h.plain) return `${form(q)}<p>Troppi risultati: restringere il periodo.</p>`;
        return `${form(q)}<p>Atti trovati: ${hits.length}</p>${h.table(
          ['Numero', 'Oggetto', 'Pubblicato il'],
          hits.map((e) => h.tr([e.key, e.subject, shown(e.date)])),
        )}`;
      },
    },
  };
};
