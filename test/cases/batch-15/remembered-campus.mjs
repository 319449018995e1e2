// A course catalogue remembers a default campus and term in two harmless cookies, set by a redirect on arrival. Many
// courses have those very texts as their campus and term. The user expects them unaltered in the rows.
export default (h) => {
  const r = h.random(1502);
  const courses = h.times(109, () => ({
    key: `CRS${r.serial()}`,
    values: {
      title: `${r.pick(['Applied', 'Introductory', 'Advanced'])} ${r.pick(['Welding', 'Botany', 'Bookkeeping'])}`,
      campus: r.pick(['Harrowgate-Riverside', 'Harrowgate-Riverside', 'Millbeck-North']),
      term: r.pick(['2025-AUTUMN-T1', '2026-SPRING-T2']),
    },
  }));
  const cookies = ['campus_token=Harrowgate-Riverside; Path=/', 'academic_session=2025-AUTUMN-T1; Path=/; HttpOnly'];
  const card = ({ key, values }) => `<div class="course"><h3>${values.title}</h3><dl><dt>Code</dt><dd>${key}</dd>
<dt>Campus</dt><dd>${values.campus}</dd><dt>Term</dt><dd>${values.term}</dd></dl></div>`;
  return {
    look: { name: 'Millbeck College', nav: ['Study', 'Apprenticeships', 'Open days'], footer: ['Policies', 'Find us'] },
    records: courses,
    routes: {
      '/': () => ({ status: 302, headers: { location: '/catalogue', ...(h.plain ? {} : { 'set-cookie': cookies }) } }),
      '/catalogue': (q) => {
        const p = h.paged(courses, q, { path: '/catalogue' });
        return `<h1>Courses</h1><p>${courses.length} courses</p><div>${p.items.map(card).join('')}</div>${p.pager}`;
      },
    },
  };
};
