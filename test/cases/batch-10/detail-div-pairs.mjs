// A Czech contract's own page has two boxes, for the buyer and for the supplier, and both use the labels "Název" and
// "Adresa". The user expects the supplier's name in a column apart from the buyer's.
export default (h) => {
  const r = h.random(10119);
  const look = {
    name: 'Registr smluv kraje',
    lang: 'cs',
    nav: ['Úvod', 'Úřední deska', 'Rejstříky'],
    footer: ['Prohlášení o přístupnosti', 'Kontakty'],
  };
  const all = h.times(45, () => ({
    key: `SML-${r.serial()}`,
    subject: `${r.pick(['Oprava mostu', 'Úklid školy', 'Svoz odpadu'])} ${r.place()}`,
    buyer: `Obec ${r.place()}`,
    supplier: `${r.place()} stavby s.r.o.`,
    streets: h.times(2, () => `${r.pick(['Nádražní', 'Školní'])} ${r.int(1, 90)}`),
    price: `${r.int(50, 990)} ${r.int(100, 999)} Kč`,
  }));
  const pair = (label, value) =>
    `<div class="row"><div class="col-4">${label}:</div><div class="col-8">${value}</div></div>`;
  const party = (role, name, street) => {
    const whose = h.plain ? ` (${role})` : '';
    return `<div class="box"><h2>${role}</h2>${pair(`Název${whose}`, name)}${pair(`Adresa${whose}`, street)}</div>`;
  };
  const detail = (q) => {
    const x = all.find(({ key }) => key === q.id);
    if (!x) return { status: 404 };
    return `<h1>Smlouva ${x.key}</h1>${pair('Předmět', x.subject)}${pair('Hodnota', x.price)}
  ${party('Objednatel', x.buyer, x.streets[0])}${party('Dodavatel', x.supplier, x.streets[1])}`;
  };
  const rows = all.map((x) => h.tr([x.key, x.subject, `<a href="/smlouva?id=${x.key}">Detail</a>`]));
  const routes = { '/': () => `<h1>Smlouvy</h1>${h.table(['Číslo', 'Předmět', ''], rows)}`, '/smlouva': detail };
  return {
    look,
    records: all.map((x) => ({
      key: x.key,
      values: { subject: x.subject, buyer: x.buyer, supplier: x.supplier, price: x.price },
    })),
    routes,
    args: ['--details'],
  };
};
