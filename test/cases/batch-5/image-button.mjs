// A WebForms page has only picture buttons, for Search, Previous and Next. The server knows which was pressed by the
// coordinates that come with its name, and the page number is in the view state. Every tank should be a row.
export default (h) => {
  const r = h.random(5001);
  const all = h.times(92, () => ({
    key: `UST${r.serial()}`,
    owner: r.firm(),
    town: r.place(),
    product: r.pick(['Diesel', 'Gasoline', 'Heating oil']),
  }));
  const button = (name, text) =>
    h.plain
      ? `<input type="submit" name="${name}" value="${text}">`
      : `<input type="image" name="${name}" src="/img/${name}.svg" alt="${text}">`;
  const grid = ({ owner, page }) => {
    const p = h.paged(
      all.filter((e) => h.has(e.owner, owner)),
      { page },
      { path: '', size: 15 },
    );
    return `${h.table(
      ['Tank', 'Owner', 'Town', 'Product'],
      p.items.map((e) => h.tr(Object.values(e))),
      ' id="dgTanks"',
    )}
      ${p.page > 1 ? button('ibPrev', 'Previous') : ''} <span id="lblPage">Page ${p.page} of ${p.pages}</span>
      ${p.page < p.pages ? button('ibNext', 'Next') : ''}`;
  };
  const page = (_, { form: f }) => {
    const pressed = (name) => (h.plain ? name : `${name}.x`) in f;
    const [at, owner = ''] = Buffer.from(f.__VIEWSTATE ?? '', 'base64')
      .toString()
      .split(';');
    const state = pressed('ibSearch')
      ? { page: 1, owner: f.txtOwner ?? '' }
      : { page: Number(at) + pressed('ibNext') - pressed('ibPrev'), owner };
    const packed = Buffer.from(`${state.page};${state.owner}`).toString('base64');
    return `<form name="Form1" method="post" action="/"><input type="hidden" name="__VIEWSTATE" value="${packed}">
      <h1>Underground storage tanks</h1>${h.box('Owner', 'txtOwner', f)} ${button('ibSearch', 'Search')}
      ${state.page > 0 ? grid(state) : ''}</form>`;
  };
  return {
    look: { name: 'Environmental Quality', nav: ['Air', 'Land', 'Water'], footer: ['Contact'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: { '/': page },
  };
};
