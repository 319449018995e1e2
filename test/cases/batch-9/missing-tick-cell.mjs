// Each docket line starts with a cell for a download tick box, under a header that spans that cell and the next.
// Sealed entries have no box, and their number spans both cells. The user expects the columns to stay aligned.
export default (h) => {
  const r = h.random(9140);
  const look = {
    name: 'Dunfleet Clerk of Court',
    nav: ['News', 'Apply', 'Public records', 'Help'],
    footer: ['Terms of use', 'Site map', 'Feedback'],
  };
  const all = h.times(58, (i) => ({
    key: `DE-${r.serial()}`,
    filed: r.day('2024-01-01', '2025-06-30'),
    text: `${r.pick(['Motion', 'Reply', 'Exhibit list'])} by ${r.firm()}`,
    sealed: !h.plain && i % 6 === 3,
  }));
  const start = (x) =>
    x.sealed
      ? `<td colspan="2">${x.key}</td>`
      : `<td><input type="checkbox" name="doc" value="${x.key}"></td><td>${h.link(x.key)}</td>`;
  const line = (x) => `<tr>${start(x)}<td nowrap>${x.filed}</td><td>${x.text}</td></tr>`;
  const page = () => `<h1>Docket entries</h1><table rules="all">
  <tr><th colspan="2">Entry</th><th>Filed</th><th>Docket text</th></tr>${all.map(line).join('')}</table>`;
  const routes = { '/': page };
  return { look, records: all.map((x) => ({ key: x.key, values: { text: x.text, filed: x.filed } })), routes };
};
