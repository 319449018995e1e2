// A list of grants runs over several pages, and after each ward's grants comes a line with their subtotal. The user
// expects the grants, and no row for a subtotal.
export default (h) => {
  const r = h.random(10112);
  const look = {
    name: "Norgarth Members' Grants",
    nav: ['Home', 'Services', 'Registers', 'About us'],
    footer: ['Privacy', 'Accessibility', 'Contact'],
  };
  const wards = h.times(9, (i) => `${r.place()} ${['North', 'South', 'East'][i % 3]}`);
  const pounds = (sum) => `£${sum.toLocaleString('en-GB')}`;
  const all = h.times(96, (i) => {
    const sum = r.int(2, 60) * 50;
    return {
      key: `MG${r.serial()}`,
      ward: wards[Math.floor(i / 11)],
      group: `${r.place()} ${r.pick(['Scouts', 'Choir', 'Food Bank'])}`,
      sum,
      amount: pounds(sum),
    };
  });
  const line = (x) => {
    const own = all.filter(({ ward }) => ward === x.ward);
    const total = pounds(own.reduce((sum, grant) => sum + grant.sum, 0));
    const subtotal = `<tr class="st"><td colspan="3" align="right">Subtotal, ${x.ward}</td><td><b>${total}</b></td>
      </tr>`;
    return h.tr([x.ward, x.key, x.group, x.amount]) + (!h.plain && x === own.at(-1) ? subtotal : '');
  };
  const page = (q) => {
    const p = h.paged(all, q, { path: '/', size: 30 });
    return `<h1>Grants paid</h1>${h.table(['Ward', 'Grant', 'Paid to', 'Amount'], p.items.map(line))}${p.pager}`;
  };
  const routes = { '/': page };
  return { look, records: all.map((x) => ({ key: x.key, values: { group: x.group, amount: x.amount } })), routes };
};
