// A Turkish gazette index is one long definition list: a day, and then a link for each decision published on it.
// The user expects a row for each decision, with its day.
export default (h) => {
  const r = h.random(1503);
  const days = h
    .times(26, (i) => new Date(Date.UTC(2025, 11, 19 - i * 11 - r.int(0, 6))).toISOString().slice(0, 10))
    .map((iso) => iso.split('-').reverse().join('.'));
  const decisions = days.flatMap((day) =>
    h.times(r.int(1, 7), () => ({
      key: `K-${r.serial()}`,
      values: {
        day,
        subject: `${r.pick(['Ardıçlı', 'Gölyanı', 'Taşpınarlı'])} ${r.pick(['imar planı', 'su tarifesi', 'pazar yeri'])}`,
      },
    })),
  );
  const issue = (day) =>
    `<dt>${day}</dt>${decisions
      .filter(({ values }) => values.day === day)
      .map(({ key, values }) => `<dd>${h.link(key, `${key} sayılı karar: ${values.subject}`)}</dd>`)
      .join('')}`;
  const rows = decisions.map(({ key, values }) => h.tr([values.day, h.link(key), values.subject]));
  const index = h.plain ? h.table(['Tarih', 'Karar', 'Konu'], rows) : `<dl>${days.map(issue).join('\n')}</dl>`;
  return {
    look: { lang: 'tr', name: 'Gölyanı İl Bülteni', nav: ['Meclis', 'İhaleler', 'Arşiv'], footer: ['İletişim'] },
    records: decisions,
    routes: { '/': () => `<h1>Yayımlanan kararlar</h1>${index}` },
  };
};
