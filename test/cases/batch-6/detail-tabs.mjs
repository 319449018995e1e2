// An application's page opens on a summary. Its case officer and fee are under a second tab, which is another address.
// With details asked for, the user expects both tabs' values.
export default (h) => {
  const r = h.random(6017);
  const all = h.times(40, () => ({
    key: `BC${r.serial()}`,
    site: `${r.place()} Farm`,
    builder: r.firm(),
    officer: `Ms ${r.place()}`,
    fee: `£${r.int(120, 950)}`,
  }));
  const facts = (pairs) =>
    `<table class="facts">${pairs.map(([label, text]) => `<tr><th>${label}</th><td>${text}</td></tr>`).join('')}</table>`;
  return {
    look: { name: 'Building Control Online', nav: ['Apply', 'Fees'], footer: ['Privacy'] },
    args: ['--details'],
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': () =>
        `<h1>Applications</h1>${h.table(
          ['Reference', 'Site'],
          all.map((e) => h.tr([`<a href="/case?id=${e.key}&amp;tab=summary">${e.key}</a>`, e.site])),
        )}`,
      '/case': (q) => {
        const e = all.find(({ key }) => key === q.id);
        if (!e) return { status: 404 };
        const summary = [
          ['Site', e.site],
          ['Builder', e.builder],
        ];
        const further = [
          ['Case officer', e.officer],
          ['Fee paid', e.fee],
        ];
        if (h.plain) return `<h1>${e.key}</h1>${facts([...summary, ...further])}`;
        return `<h1>${e.key}</h1><ul class="tabs"><li><a href="/case?id=${e.key}&amp;tab=summary">Summary</a></li>
          <li><a href="/case?id=${e.key}&amp;tab=further">Further information</a></li></ul>
          ${facts(q.tab === 'further' ? further : summary)}`;
      },
    },
  };
};
