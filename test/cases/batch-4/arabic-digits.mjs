// An Arabic register runs right to left, and writes its numbers, dates, count and page links in Arabic-Indic digits.
// Every company should be a row, with its number and date as they are shown.
export default (h) => {
  const r = h.random(4020);
  const digits = (text) => String(text).replace(/\d/g, (d) => (h.plain ? d : '٠١٢٣٤٥٦٧٨٩'[d]));
  const all = h.times(105, () => ({
    key: digits(r.serial()),
    name: [r.pick(['شركة النخيل', 'مؤسسة الأفق', 'شركة الواحة']), r.pick(['للمقاولات', 'للتجارة', 'للنقل'])].join(' '),
    date: digits(r.day('2015-01-01', '2025-11-01').replaceAll('-', '/')),
  }));
  const form = (q) => `<h1>السجل التجاري</h1>${h.form('/search', [h.box('اسم المنشأة', 'name', q)], 'بحث')}`;
  return {
    look: { lang: 'ar', dir: 'rtl', name: 'غرفة تجارة الساحل', nav: ['الخدمات', 'الأخبار'], footer: ['اتصل بنا'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': form,
      '/search': (q) => {
        const hits = all.filter((e) => h.has(e.name, q.name));
        const p = h.paged(hits, q, { path: '/search', size: 15, previous: 'السابق', next: 'التالي', digits });
        const rows = p.items.map((e) => h.tr(Object.values(e)));
        return `${form(q)}<p>عدد النتائج: ${digits(hits.length)}</p>
          ${h.table(['رقم السجل', 'الاسم', 'تاريخ القيد'], rows)}${p.pager}`;
      },
    },
  };
};
