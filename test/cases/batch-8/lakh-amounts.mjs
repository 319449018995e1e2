// A Hindi list groups its amounts the Indian way, as 12,34,567, and some are small enough to have one comma or none.
// The user expects each as it is written.
export default (h) => {
  const r = h.random(8021);
  const grouped = new Intl.NumberFormat(h.plain ? 'en-US' : 'en-IN');
  const all = h.times(74, () => ({
    key: `NV-${r.serial()}`,
    work: r.pick(['सड़क निर्माण', 'नाली मरम्मत', 'विद्यालय भवन']),
    district: r.pick(['सीकर', 'अलवर', 'बूंदी']),
    amount: grouped.format(r.int(101, 999) * r.pick([1, 73, 4111, 90_017])),
  }));
  const page = (q) => {
    const p = h.paged(all, q, { path: '/', previous: 'पिछला', next: 'अगला' });
    return `<h1>स्वीकृत कार्य</h1><p>कुल अभिलेख: ${all.length}</p>${h.table(
      ['कार्य संख्या', 'कार्य', 'जिला', 'राशि (₹)'],
      p.items.map((e) => h.tr(Object.values(e))),
    )}${p.pager}`;
  };
  return {
    look: { name: 'ग्रामीण विकास विभाग', lang: 'hi', nav: ['योजनाएँ', 'निविदाएँ'], footer: ['संपर्क'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: { '/': page },
  };
};
