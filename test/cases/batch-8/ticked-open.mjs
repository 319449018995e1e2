// A Greek search has a box, ticked at first and folded away under "more criteria", that keeps it to acts in force. The
// user expects repealed acts too.
export default (h) => {
  const r = h.random(8004);
  const all = h.times(114, (i) => ({
    key: `ΚΑ-${r.serial()}`,
    subject: `${r.pick(['Κανονισμός ύδρευσης', 'Τέλη στάθμευσης', 'Χρήση αιγιαλού'])} ${r.int(2005, 2025)}`,
    state: i % 3 === 1 ? 'Καταργήθηκε' : 'Σε ισχύ',
  }));
  const more = (on) =>
    `<details><summary>Περισσότερα κριτήρια</summary><label><input type="checkbox" name="f2" value="1"${on ? ' checked' : ''}> Μόνο όσες ισχύουν</label></details>`;
  const form = (q) =>
    `<h1>Κανονιστικές αποφάσεις</h1><form action="/anazitisi">${h.box('Θέμα', 'thema', q)}${h.plain ? '' : more(q.f2)}<button>Αναζήτηση</button></form>`;
  return {
    look: { name: 'Δήμος Ακρογιαλιάς', lang: 'el', nav: ['Ο Δήμος', 'Νέα'], footer: ['Όροι χρήσης'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': () => form({ f2: '1' }),
      '/anazitisi': (q) => {
        const hits = all.filter((e) => h.has(e.subject, q.thema) && (!q.f2 || e.state === 'Σε ισχύ'));
        const p = h.paged(hits, q, { path: '/anazitisi', previous: 'Προηγούμενη', next: 'Επόμενη' });
        const items = p.items.map(
          (e) =>
            `<div class="views-row"><h4>${e.subject}</h4><div>${e.key}</div><div class="badge">${e.state}</div></div>`,
        );
        return `${form(q)}<p>Αποτελέσματα: ${hits.length}</p>${items.join('')}${p.pager}`;
      },
    },
  };
};
