// A German chamber's list. Of three status boxes only "eingetragen" is ticked at first, and with none ticked the server
// falls back on that one. The user expects the whole list, with the dormant and the deleted entries.
export default (h) => {
  const r = h.random(1606);
  const states = ['eingetragen', 'ruhend', 'gelöscht'];
  const all = h.times(136, () => ({
    key: `AK-${r.serial()}`,
    name: `${r.place()} ${r.pick(['Architekten', 'Planungsbüro', 'Baukunst'])} GmbH`,
    town: `${r.pick(['Ober', 'Nieder', 'Alt'])}${r.pick(['lindach', 'wiesloh', 'erlbrück'])}`,
    state: r.pick([states[0], ...states]),
  }));
  const field = (i) => `tx_liste[status][${i}]`;
  const page = (q) => {
    const ticked = states.filter((_, i) => q[field(i)]);
    const on = ticked.length > 0 ? ticked : states.slice(0, h.plain ? 3 : 1);
    const boxes = states.map(
      (s, i) => `<input type="checkbox" id="s${i}" name="${field(i)}" value="1"
${on.includes(s) ? 'checked' : ''}><label for="s${i}">${s}</label>`,
    );
    const fields = [h.box('Name oder Ort', 'tx_liste[q]', q), `Status: ${boxes.join(' ')}`];
    const form = `<h1>Gesellschaftsverzeichnis</h1>${h.form('/', fields, 'Suchen')}`;
    if (!('tx_liste[q]' in q)) return form;
    const hits = all.filter((x) => on.includes(x.state) && h.has(`${x.name} ${x.town}`, q['tx_liste[q]']));
    const p = h.paged(hits, q, { path: '/', previous: 'zurück', next: 'weiter' });
    const rows = p.items.map((x) => h.tr([x.key, x.name, x.town, x.state]));
    return `${form}<div class="frame frame-type-list"><p>${hits.length} Treffer</p>
${h.table(['Listen-Nr.', 'Gesellschaft', 'Sitz', 'Status'], rows, ' class="contenttable"')}${p.pager}</div>`;
  };
  return {
    look: { name: 'Architektenkammer Erlgau', lang: 'de', nav: ['Kammer', 'Fortbildung'], footer: ['Impressum'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: { '/': page },
  };
};
