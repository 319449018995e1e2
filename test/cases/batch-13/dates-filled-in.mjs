// The search comes with its dates filled in for the last month of the register, and a blank date falls back to that.
// An earlier start may be typed, and the page says when the records begin. The user expects all of the years.
export default (h) => {
  const r = h.random(1301);
  const all = h
    .times(158, (i) => ({
      key: `DOC-${r.serial()}`,
      grantor: r.firm(),
      kind: r.pick(['Warranty deed', 'Mortgage', 'Easement', 'Release']),
      date: r.day(i < 14 ? '2025-11-01' : '2019-01-01', '2025-11-30'),
    }))
    .sort(h.newestFirst);
  const us = (day) => `${day.slice(5, 7)}/${day.slice(8)}/${day.slice(0, 4)}`;
  const iso = (text) => {
    const [, month, day, year] = /^(\d\d?)\/(\d\d?)\/(\d{4})$/.exec(text) ?? [];
    return year && `${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`;
  };
  const filled = (q) => ({ ...q, From: q.From || (h.plain ? '01/01/2019' : '11/01/2025'), To: q.To || '11/30/2025' });
  const form = (q) => `<h1>Recorded documents</h1><div class="alert alert-secondary">Index verified from 01/01/2019
through 11/30/2025.</div>${h.form('/Search/Results', [
    h.box('Grantor', 'Grantor', q, ' class="form-control"'),
    h.box('Recorded from', 'From', q, ' class="form-control datepicker"'),
    h.box('Recorded to', 'To', q, ' class="form-control datepicker"'),
  ])}`;
  const results = (q) => {
    const [from, to] = [iso(q.From), iso(q.To)];
    if (!from || !to) return `${form(q)}<span class="field-validation-error">Enter dates as MM/DD/YYYY.</span>`;
    const hits = all.filter((d) => d.date >= from && d.date <= to && h.has(d.grantor, q.Grantor));
    if (hits.length === 0) return `${form(q)}<p>No documents found.</p>`;
    const p = h.paged(hits, q, { path: '/Search/Results', size: 25 });
    const rows = p.items.map((d) => h.tr([h.link(d.key), d.grantor, d.kind, us(d.date)]));
    return `${form(q)}<p>${hits.length} documents found</p>
${h.table(['Document', 'Grantor', 'Type', 'Recorded'], rows, ' class="table table-sm"')}${p.pager}`;
  };
  return {
    look: { name: 'Gilstead County Deeds', nav: ['Recording', 'Fees', 'Plats'], footer: ['Disclaimer', 'Contact'] },
    records: all.map((d) => ({ key: d.key, values: { grantor: d.grantor, kind: d.kind, date: us(d.date) } })),
    routes: { '/': () => form(filled({})), '/Search/Results': (q) => results(filled(q)) },
  };
};
