// A job board puts two featured vacancies at the head of its cards on every page of every search, even an empty one.
// The stated number counts only the ordinary ones. The user expects each vacancy once, the featured ones too.
export default (h) => {
  const r = h.random(1412);
  const contracts = ['Permanent', 'Fixed term', 'Casual'];
  const vacancy = () => ({
    key: `JOB${r.serial()}`,
    values: {
      role: `${r.pick(['Senior', 'Trainee', 'Relief'])} ${r.pick(['Ranger', 'Archivist', 'Surveyor', 'Cook'])}`,
      employer: `${r.place()} Trust`,
      contract: r.pick(contracts),
    },
  });
  const ordinary = h.times(113, vacancy);
  const featured = h.times(h.plain ? 0 : 2, vacancy);
  const card = (job) => {
    const promoted = featured.includes(job);
    return `<li class="job${promoted ? ' job--promoted' : ''}">${promoted ? '<mark>Featured</mark>' : ''}
<h2>${h.link(job.key, job.values.role)}</h2><p class="job__employer">${job.values.employer}</p>
<p class="job__terms">${job.values.contract}</p><p class="job__ref">Ref ${job.key}</p></li>`;
  };
  const board = (q) => {
    const found = ordinary.filter(({ values }) => h.has(values.role, q.role) && h.has(values.contract, q.contract));
    const p = h.paged(found, q, { path: '/', size: 12 });
    const boxes = [h.box('Role', 'role', q), h.select('Contract', 'contract', [['', 'Any'], ...contracts], q.contract)];
    return `<h1>Vacancies</h1>${h.form('/', boxes, 'Find jobs')}<p>We found ${found.length} jobs</p>
<ul class="jobs">${[...featured, ...p.items].map(card).join('')}</ul>${p.pager}`;
  };
  return {
    look: { name: 'Upland Heritage Careers', nav: ['Recruiters', 'Advice', 'Volunteering'], footer: ['Terms', 'Help'] },
    records: [...featured, ...ordinary],
    routes: { '/': board },
  };
};
