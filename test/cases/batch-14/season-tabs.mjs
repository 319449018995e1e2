// A Greek register of olive mill approvals opens on the present harvest season. Tabs such as "2022-23" lead to the
// earlier seasons, and there is no form. The user expects the approvals of every season.
export default (h) => {
  const r = h.random(1405);
  const seasons = ['2025-26', '2024-25', '2023-24', '2022-23', '2021-22'];
  const mills = seasons.flatMap((season) =>
    h.times(r.int(14, 33), () => ({
      key: `ΕΛ-${r.serial()}`,
      season,
      mill: `Ελαιοτριβείο ${r.pick(['Αύρα', 'Δρυάδα', 'Κότινος', 'Λιόφυτο'])} ${r.pick(['ΟΕ', 'ΙΚΕ', 'ΑΕ'])}`,
      village: r.pick(['Ασπρολαγκάδα', 'Κρυοπέτρι', 'Μελισσόραχη', 'Ανεμόβρυση']),
      tonnes: `${r.int(12, 95)} τόνοι`,
    })),
  );
  const entry = (m) => `<div class="views-row"><h3>${m.mill}</h3><div>Αριθμός έγκρισης: <span>${m.key}</span></div>
<div>Έδρα: <span>${m.village}</span></div><div>Δυναμικότητα: <span>${m.tonnes}</span></div></div>`;
  const view = (q) => {
    const open = seasons.includes(q.periodos) ? q.periodos : seasons[0];
    const tabs = seasons.map(
      (season) => `<li class="nav-item">
<a class="nav-link${season === open ? ' active' : ''}" href="/?periodos=${season}">Περίοδος ${season}</a></li>`,
    );
    return `<h1>Εγκρίσεις ελαιοτριβείων</h1>${h.plain ? '' : `<ul class="nav nav-tabs">${tabs.join('')}</ul>`}
<div class="view-content">${mills
      .filter((m) => h.plain || m.season === open)
      .map(entry)
      .join('')}</div>`;
  };
  return {
    look: {
      lang: 'el',
      name: 'Διεύθυνση Γεωργίας Μελισσόραχης',
      nav: ['Υπηρεσίες', 'Ανακοινώσεις', 'Έντυπα'],
      footer: ['Όροι χρήσης', 'Επικοινωνία'],
    },
    records: mills.map(({ key, mill, village, tonnes }) => ({ key, values: { mill, village, tonnes } })),
    routes: { '/': view },
  };
};
