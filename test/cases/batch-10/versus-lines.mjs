// The parties' cell has the claimant, "versus" and the defendant on three lines, with no spaces between them in the
// markup, and counsel on a fourth for some. The user expects each name whole.
export default (h) => {
  const r = h.random(10147);
  const look = {
    name: 'High Court Cause List',
    nav: ['Residents', 'Business', 'Meetings'],
    footer: ['Cookies', 'Freedom of information', 'Contact us'],
  };
  const all = h.times(73, (i) => ({
    key: `WP/${r.serial()}/2025`,
    parties: [r.firm(), `State of ${r.place()}`, ...(i % 3 ? [] : [`Adv. ${r.place()}`])],
    room: `Court ${r.int(1, 9)}`,
  }));
  const parties = ([claimant, defendant, ...counsel]) =>
    [claimant, '<i>versus</i>', defendant, ...counsel].join(h.plain ? ' ' : '<br>');
  const rows = all.map((x, i) => h.tr([i + 1, x.key, parties(x.parties), x.room]));
  const routes = {
    '/': () => `<h1>Daily cause list</h1>${h.table(['Item', 'Case', 'Parties', 'Before'], rows, ' border="1"')}`,
  };
  return { look, records: all.map((x) => ({ key: x.key, values: { parties: x.parties, room: x.room } })), routes };
};
