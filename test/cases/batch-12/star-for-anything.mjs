// A German register of associations that refuses an empty search. The name is matched whole, and a hint under the
// box says that * stands for any characters. A lone * lists everything, and that is what the user expects.
export default (h) => {
  const r = h.random(1104);
  const kinds = ['Turnverein', 'Männerchor', 'Förderkreis', 'Imkerbund', 'Ruderclub', 'Schützengilde'];
  const all = h
    .times(131, () => ({
      key: `VR ${r.serial()}`,
      name: `${r.pick(kinds)} ${r.place()} e. V.`,
      seat: r.pick(['Oberlauter', 'Mühlfelden', 'Bad Erlach', 'Tannrode']),
      date: r.day('1975-01-01', '2025-06-30').split('-').reverse().join('.'),
    }))
    .sort((a, b) => a.name.localeCompare(b.name, 'de'));
  const form = (q) => `<div id="c418" class="frame frame-type-list"><h1>Vereinsauskunft</h1>
<form action="/auskunft" class="form-horizontal"><div class="form-group">${h.box('Vereinsname', 'bez', q)}
<p class="help-block">Das Zeichen * steht für beliebig viele Zeichen, z. B. Turn* oder *chor*.</p></div>
<input type="submit" class="btn" value="Suche starten"></form></div>`;
  return {
    look: {
      lang: 'de',
      name: 'Registerstelle Oberlauter',
      nav: ['Aufgaben', 'Register', 'Formulare', 'Presse'],
      footer: ['Impressum', 'Datenschutz', 'Barrierefreiheit'],
    },
    records: all.map((v) => ({ key: v.key, values: { name: v.name, seat: v.seat, date: v.date } })),
    routes: {
      '/': form,
      '/auskunft': (q) => {
        const typed = q.bez?.trim() || (h.plain ? '*' : '');
        if (!typed) return `${form(q)}<div class="alert alert-warning">Bitte geben Sie einen Suchbegriff ein.</div>`;
        const parts = typed.split(/\*+/).map((part) => part.replace(/[.+?^${}()|[\]\\]/g, '\\$&'));
        const hits = all.filter((v) => new RegExp(`^${parts.join('.*')}$`, 'i').test(v.name));
        if (hits.length === 0) return `${form(q)}<p>Ihre Suche ergab keine Treffer.</p>`;
        const p = h.paged(hits, q, { path: '/auskunft', previous: 'zurück', next: 'weiter' });
        const rows = p.items.map((v) => h.tr([v.key, v.name, v.seat, v.date]));
        return `${form(q)}<p>Treffer ${p.first} bis ${p.last} von ${hits.length}</p>
${h.table(['Registerblatt', 'Name', 'Sitz', 'Eingetragen am'], rows, ' class="contenttable"')}${p.pager}`;
      },
    },
  };
};
