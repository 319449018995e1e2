// Each line has a "Details" button that opens a Bootstrap dialog. The dialogs are all in the page, after the table,
// and hold the address and the penalty. The user expects one row an order, with those in it.
export default (h) => {
  const r = h.random(1319);
  const all = h.times(66, (i) => ({
    id: 400 + i,
    key: `ORD-${r.serial()}`,
    firm: r.firm(),
    date: h.longDate(r.day('2023-01-01', '2025-11-30')),
    address: `${r.int(2, 180)} ${r.place()} Way`,
    penalty: `$${r.int(1, 40)},${r.int(1, 9)}50`,
  }));
  const dialog = (o) => `<div class="modal fade" id="order${o.id}" tabindex="-1" aria-hidden="true">
<div class="modal-dialog"><div class="modal-content"><div class="modal-header"><h5>Order details</h5></div>
<div class="modal-body"><p><strong>Premises:</strong> ${o.address}</p><p><strong>Penalty:</strong> ${o.penalty}</p>
</div><div class="modal-footer"><button type="button" data-bs-dismiss="modal">Close</button></div></div></div></div>`;
  const script = `<script>document.addEventListener('click', ({ target }) => {
  const box = target.dataset.bsDismiss ? target.closest('.modal') : document.querySelector(target.dataset.bsTarget);
  if (box) box.setAttribute('aria-hidden', !box.classList.toggle('show'));
});</script>`;
  const page = (q) => {
    const p = h.paged(all, q, { path: '/' });
    const more = (o) =>
      h.plain
        ? [o.address, o.penalty]
        : [`<button type="button" class="btn" data-bs-toggle="modal" data-bs-target="#order${o.id}">Details</button>`];
    const rows = p.items.map((o) => h.tr([o.key, o.firm, o.date, ...more(o)]));
    return `<h1>Compliance orders</h1><p>${all.length} orders</p>
${h.table(['Order', 'Employer', 'Issued', ...(h.plain ? ['Premises', 'Penalty'] : [''])], rows, ' class="table"')}
${p.pager}${h.plain ? '' : p.items.map(dialog).join('') + script}`;
  };
  return {
    look: {
      name: 'Wage Standards Branch',
      nav: ['Employees', 'Employers', 'Orders'],
      footer: ['Privacy', 'Contact'],
      head: `<meta charset="utf-8"><style>.modal{display:none;position:fixed;inset:20%;background:#eee;padding:1em}
.modal.show{display:block}</style>`,
    },
    records: all.map((o) => ({
      key: o.key,
      values: { firm: o.firm, date: o.date, address: o.address, penalty: o.penalty },
    })),
    routes: { '/': page },
  };
};
