// A Hebrew page has two forms. The first checks one licence by its full number; the second, lower down, lists
// contractors by district. Every contractor should be a row.
export default (h) => {
  const r = h.random(8008);
  const districts = ['צפון', 'חיפה', 'מרכז', 'דרום'];
  const all = h.times(92, () => ({
    key: String(r.serial()),
    name: `${r.pick(['אלון', 'ברק', 'גפן', 'דקל'])} ${r.pick(['בנייה', 'תשתיות', 'הנדסה'])}`,
    district: r.pick(districts),
  }));
  const check = `<h2>בדיקת רישיון</h2>${h.form('/check', [h.box('מספר רישיון', 'no', {}, ' required')], 'חיפוש')}`;
  const forms = `<h1>פנקס הקבלנים</h1>${h.plain ? '' : check}<h2>רשימה לפי מחוז</h2>${h.form('/list', [h.select('מחוז', 'd', districts)], 'הצג')}`;
  const results = (hits) =>
    forms +
    (hits.length > 0
      ? h.table(
          ['מספר', 'שם', 'מחוז'],
          hits.map((e) => h.tr(Object.values(e))),
        )
      : '<p>לא נמצאו תוצאות</p>');
  return {
    look: { name: 'רשם הקבלנים', lang: 'he', dir: 'rtl', nav: ['טפסים', 'נהלים'], footer: ['צור קשר'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': () => forms,
      '/check': (q) => results(all.filter((e) => e.key === q.no)),
      '/list': (q) => results(all.filter((e) => e.district === q.d)),
    },
  };
};
