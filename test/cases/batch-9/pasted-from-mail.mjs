// The table is kept by hand. Some lines were pasted from a mail program, with paragraphs and spans inside their
// cells, and blank lines are left between. The user expects the same clean values from each.
export default (h) => {
  const r = h.random(9119);
  const look = {
    name: 'Court of Appeals of Westmark',
    nav: ['News', 'Apply', 'Public records', 'Help'],
    footer: ['Terms of use', 'Site map', 'Feedback'],
  };
  const all = h.times(64, () => ({
    key: `25A-${r.serial()}`,
    name: `${r.firm()} v. ${r.place()} County`,
    date: h.longDate(r.day('2025-01-01', '2025-11-30')),
  }));
  const pasted = (text) => `<p class="MsoNormal"><span style="font-size:11pt">${text.slice(0, 6)}</span><span
  lang="EN-US">${text.slice(6).replace(' ', '&nbsp;')}<o:p></o:p></span></p>`;
  const line = (x, i) => {
    const cells = [x.date, x.key, x.name];
    if (h.plain) return h.tr(cells);
    return h.tr(i % 4 === 1 ? cells.map(pasted) : cells) + (i % 9 === 4 ? h.tr(['&nbsp;', '<p>&nbsp;</p>', '']) : '');
  };
  const head = h.tr(['Date', 'Cause number', 'Case name'].map((text) => `<strong>${text}</strong>`));
  const routes = { '/': () => `<h1>Reclassified decisions</h1><table>${head}${all.map(line).join('')}</table>` };
  return { look, records: all.map((x) => ({ key: x.key, values: { name: x.name, date: x.date } })), routes };
};
