// A Greek list is in ISO-8859-7, which only an old-style meta element names, under its alias "greek". The user expects
// the Greek as a browser shows it.
export default (h) => {
  const r = h.random(6022);
  const all = h.times(61, () => ({
    key: `ΑΔ-${r.serial()}`,
    name: `${r.pick(['Άννα', 'Ηλίας', 'Όλγα'])} ${r.pick(['Βλάχου', 'Ζαΐμη', 'Ψαρρά', 'Ξένου'])}`,
    town: r.pick(['Άρτα', 'Έδεσσα', 'Χανιά']),
  }));
  const look = { name: 'Λαϊκές Αγορές', lang: 'el', nav: ['Αρχική', 'Νομοθεσία'], footer: ['Επικοινωνία'] };
  const head = '<META HTTP-EQUIV="Content-Type" CONTENT="text/html; charset=greek">';
  const page = (q) => {
    const p = h.paged(all, q, { path: '/', previous: 'Προηγούμενη', next: 'Επόμενη' });
    const main = `<h1>Μητρώο πωλητών</h1><p>Βρέθηκαν ${all.length} εγγραφές</p>
      ${h.table(
        ['Άδεια', 'Ονοματεπώνυμο', 'Δήμος'],
        p.items.map((e) => h.tr(Object.values(e))),
      )}${p.pager}`;
    return h.plain
      ? main
      : {
          headers: { 'content-type': 'text/html' },
          body: h.charset('iso-8859-7').bytes(h.furnished({ ...look, head }, main)),
        };
  };
  return { look, records: all.map(({ key, ...values }) => ({ key, values })), routes: { '/': page } };
};
