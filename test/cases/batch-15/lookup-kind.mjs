// A Greek register of tourist guides has a drop-down for the kind of search: by licence number, as it opens, or by
// language. Each kind reveals its own field, and the server heeds only that one. Every guide has one language.
// The user expects all the guides.
export default (h) => {
  const r = h.random(1516);
  const languages = ['Αγγλικά', 'Γαλλικά', 'Γερμανικά', 'Ιταλικά', 'Ισπανικά'];
  const guides = h.times(127, () => ({
    key: `XN${r.serial()}`,
    values: {
      base: r.pick(['Γλαρονήσι', 'Πευκόρεμα', 'Αλμυρόπετρα']),
      language: r.pick(languages),
      since: String(r.int(1992, 2025)),
    },
  }));
  const kindOf = (f) => (h.plain || f.typos === 'glossa' ? 'glossa' : 'adeia');
  const search = (f) => {
    const kinds = h.select(
      'Αναζήτηση με',
      'typos',
      [
        ['adeia', 'Αριθμό άδειας'],
        ['glossa', 'Γλώσσα'],
      ],
      kindOf(f),
    );
    const part = (kind, field) => `<div data-typos="${kind}"${kindOf(f) === kind ? '' : ' hidden'}>${field}</div>`;
    const chooser = `${kinds}${part('adeia', h.box('Αριθμός άδειας', 'arithmos', f))}<script>
document.getElementById('typos').addEventListener('change', ({ target }) => {
  for (const div of document.querySelectorAll('[data-typos]')) div.hidden = div.dataset.typos !== target.value;
});
</script>`;
    return `<h1>Μητρώο ξεναγών</h1><form method="post" action="/mitroo">${h.plain ? '' : chooser}
${part('glossa', h.select('Γλώσσα', 'glossa', languages, f.glossa))}<button>Αναζήτηση</button></form>`;
  };
  const results = (_, { form }) => {
    const number = form.arithmos?.trim();
    const byNumber = kindOf(form) === 'adeia';
    if (byNumber && !number) return `${search(form)}<p role="alert">Συμπληρώστε τον αριθμό άδειας.</p>`;
    const found = guides.filter(({ key, values }) => (byNumber ? key === number : values.language === form.glossa));
    const cards = found.map(
      ({ key, values }) => `<li><h3>${key}</h3><p>Έδρα: ${values.base}</p>
<p>Γλώσσα: ${values.language}</p><p>Έτος εγγραφής: ${values.since}</p></li>`,
    );
    return `${search(form)}<p>Βρέθηκαν ${found.length} εγγραφές</p><ul>${cards.join('')}</ul>`;
  };
  return {
    look: { lang: 'el', name: 'Γραφείο Τουρισμού Γλαρονησίου', nav: ['Νέα', 'Σχολές'], footer: ['Επικοινωνία'] },
    records: guides,
    routes: { '/': () => search({}), '/mitroo': results },
  };
};
