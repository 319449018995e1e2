// The pager is four small pictures with no text, for first, back, forward and last, and its links give the number of
// the starting row. The user expects every parcel.
export default (h) => {
  const r = h.random(10084);
  const look = {
    name: 'Assessor Parcel Roll',
    nav: ['Residents', 'Business', 'Meetings'],
    footer: ['Cookies', 'Freedom of information', 'Contact us'],
  };
  const all = h.times(163, () => ({
    key: `07-${r.serial()}`,
    owner: r.firm().toUpperCase(),
    value: `$${r.int(40, 900)},${r.int(100, 999)}`,
  }));
  const last = Math.floor((all.length - 1) / 25) * 25 + 1;
  const page = (q) => {
    const start = Math.max(1, Number(q.StartRow) || 1);
    const arrow = (row, picture, word) =>
      `<a href="/?StartRow=${row}">${h.plain ? word : `<img src="/arrow.svg?n=${picture}" border="0">`}</a>`;
    const rows = all
      .slice(start - 1, start + 24)
      .map((x) => h.tr([x.key, x.owner, x.value].map((text) => `<font size="2">${text}</font>`)));
    return `<h2>Parcel roll</h2><table width="100%"><tr bgcolor="#ccccff"><td><b>Parcel</b><td><b>Owner</b>
  <td><b>Assessed</b></tr>${rows.join('')}</table><div align="center">
  ${start > 1 ? arrow(1, 0, 'First') + arrow(Math.max(1, start - 25), 1, 'Previous') : ''}
  ${start < last ? arrow(start + 25, 2, 'Next') + arrow(last, 3, 'Last') : ''}</div>`;
  };
  const shapes = ['M2 1h2v12H2zM13 1v12L4 7z', 'M12 1v12L3 7z', 'M3 1v12l9-6z', 'M11 1h2v12h-2zM2 1v12l9-6z'];
  const picture = (q) => ({
    headers: { 'content-type': 'image/svg+xml' },
    body: `<svg xmlns="http://www.w3.org/2000/svg" width="16" height="14"><path d="${shapes[q.n] ?? ''}"/></svg>`,
  });
  const routes = { '/': page, '/arrow.svg': picture };
  return { look, records: all.map((x) => ({ key: x.key, values: { owner: x.owner, value: x.value } })), routes };
};
