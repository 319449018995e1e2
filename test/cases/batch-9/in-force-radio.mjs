// A German collection of by-laws is searched by POST. A radio button is preset to those in force; the other gives the
// repealed, and there is none for both. The user expects both kinds.
export default (h) => {
  const r = h.random(9014);
  const look = {
    name: 'Ortsrecht Kreis Lorfeld',
    lang: 'de',
    nav: ['Aktuelles', 'Themen', 'Service'],
    footer: ['Impressum', 'Datenschutz'],
  };
  const topics = ['Hundesteuersatzung', 'Friedhofsordnung', 'Marktsatzung', 'Gebührenordnung'];
  const all = h.times(88, (i) => ({
    key: `OR-${r.serial()}`,
    title: `${r.pick(topics)} ${r.place()}`,
    date: r.day('1995-01-01', '2024-12-31').split('-').reverse().join('.'),
    state: h.plain || i % 3 ? 'g' : 'a',
  }));
  const radio = (value, text, chosen) =>
    `<label><input type="radio" name="stand" value="${value}"${value === chosen ? ' checked' : ''}>${text}</label>`;
  const form = (f) => `<h1>Vorschriftensuche</h1><form action="/suche" method="post">${h.box('Titel', 'titel', f)}
  <fieldset><legend>Geltung</legend>${radio('g', 'geltendes Recht', f.stand ?? 'g')}
  ${radio('a', 'außer Kraft getreten', f.stand)}</fieldset><input type="submit" value="Suchen"></form>`;
  const results = (_, { form: f }) => {
    const hits = all.filter((x) => x.state === (f.stand ?? 'g') && h.has(x.title, f.titel));
    const rows = hits.map((x) => h.tr([x.key, h.link(x.key, x.title), x.date]));
    return `${form(f)}<p><b>${hits.length}</b> Treffer</p>${h.table(['Nr.', 'Vorschrift', 'Ausfertigung'], rows)}`;
  };
  const routes = { '/': () => form({}), '/suche': results };
  return { look, records: all.map((x) => ({ key: x.key, values: { title: x.title, date: x.date } })), routes };
};
