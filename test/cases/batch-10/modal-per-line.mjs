// Each line's More button opens a dialog that is already in the page, after the table, with the action and its
// reason. The user expects one row for each order, with what its dialog says.
export default (h) => {
  const r = h.random(10161);
  const look = {
    name: 'Medical Board Orders',
    nav: ['News', 'Apply', 'Public records', 'Help'],
    footer: ['Terms of use', 'Site map', 'Feedback'],
  };
  const all = h.times(54, () => ({
    key: `MB-${r.serial()}`,
    doctor: `Dr ${r.place()}`,
    action: r.pick(['Reprimand', 'Probation', 'Revocation']),
    reason: `${r.pick(['Poor records', 'Overprescribing'])} at ${r.place()} Clinic`,
  }));
  const button = (i) => `<button type="button" data-target="#m${i}" onclick="m${i}.showModal()">More</button>`;
  const dialog = (x, i) => `<dialog class="modal" id="m${i}"><h5>Order ${x.key}</h5><p><b>Action:</b> ${x.action}</p>
  <p><b>Reason:</b> ${x.reason}</p><button onclick="this.parentNode.close()">Close</button></dialog>`;
  const rows = all.map((x, i) => h.tr([x.key, x.doctor, ...(h.plain ? [x.action, x.reason] : [button(i)])]));
  const table = h.table(['Order', 'Licensee', ...(h.plain ? ['Action', 'Reason'] : [''])], rows);
  const routes = { '/': () => `<h1>Disciplinary orders</h1>${table}${h.plain ? '' : all.map(dialog).join('')}` };
  return {
    look,
    records: all.map((x) => ({ key: x.key, values: { doctor: x.doctor, action: x.action, reason: x.reason } })),
    routes,
    args: ['--details'],
  };
};
