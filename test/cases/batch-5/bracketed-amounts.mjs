// A ledger of spending shows refunds in brackets, as ($1,250.00), and a dash where there is no balance. The brackets
// are the only sign that an amount is negative. Each amount should stay as it is shown.
export default (h) => {
  const r = h.random(5020);
  const dollars = () => (r.int(900, 900_000) / 100).toLocaleString('en-US', { style: 'currency', currency: 'USD' });
  const all = h.times(109, () => ({
    key: `V${r.serial()}`,
    payee: r.firm(),
    amount: !h.plain && r.next() < 0.15 ? `(${dollars()})` : dollars(),
    balance: h.plain || r.next() < 0.5 ? dollars() : undefined,
  }));
  const figure = (text) => (text?.startsWith('(') ? `<span class="neg">${text}</span>` : (text ?? '&mdash;'));
  const page = (q) => {
    const p = h.paged(all, q, { path: '/', size: 25 });
    const rows = p.items.map((e) => h.tr([e.key, e.payee, figure(e.amount), figure(e.balance)]));
    return `<h1>Checkbook</h1>${h.table(['Voucher', 'Payee', 'Amount', 'Open balance'], rows)}
      <p>Rows ${p.first} to ${p.last} of ${all.length}</p>${p.pager}`;
  };
  return {
    look: { name: 'Open Finance', nav: ['Budget', 'Payroll'], footer: ['About the data'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: { '/': page },
  };
};
