// An Indian list gives each society's name twice, in Hindi and in English, in two columns that are both headed "नाम /
// Name". Both should be kept, each in its own column, with the Devanagari whole.
export default (h) => {
  const r = h.random(5024);
  const first = [
    ['किसान', 'Kisan'],
    ['प्रगति', 'Pragati'],
    ['श्री कृष्ण', 'Shri Krishna'],
    ['उज्ज्वल', 'Ujjwal'],
  ];
  const second = [
    ['दुग्ध समिति', 'Milk Society'],
    ['बुनकर संघ', 'Weavers Union'],
    ['ऋण समिति', 'Credit Society'],
  ];
  const all = h.times(93, () => {
    const [a, b] = [r.pick(first), r.pick(second)];
    return {
      key: `CS/${r.serial()}`,
      hindi: `${a[0]} ${b[0]}`,
      english: `${a[1]} ${b[1]}`,
      block: r.pick(['देवगढ़', 'सोनपुरी', 'चंद्रनगर']),
    };
  });
  const head = ['पंजीयन / Reg. No.', ...(h.plain ? ['नाम', 'Name'] : ['नाम / Name', 'नाम / Name']), 'विकासखंड / Block'];
  const page = (q) => {
    const p = h.paged(all, q, { path: '/', previous: 'पिछला', next: 'अगला' });
    return `<h1>पंजीकृत समितियाँ</h1><p>कुल रिकॉर्ड: ${all.length}</p>
      ${h.table(
        head,
        p.items.map((e) => h.tr(Object.values(e))),
      )}${p.pager}`;
  };
  return {
    look: { lang: 'hi', name: 'सहकारिता विभाग', nav: ['योजनाएँ', 'अधिनियम'], footer: ['संपर्क'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: { '/': page },
  };
};
