// The search form itself has a box to tick for the terms of use, and comes back with a complaint without it. The user
// has accepted the terms, and expects every lien.
export default (h) => {
  const r = h.random(6003);
  const all = h.times(68, () => ({
    key: `LN${r.serial()}`,
    debtor: r.firm(),
    amount: `$${r.int(100, 999)}.${r.int(10, 99)}`,
  }));
  const tick =
    '<p><label><input type="checkbox" name="chkAgree" value="Y"> I have read and agree to the terms of use</label></p>';
  const form = `<h2>Tax lien index</h2><p class="small">Terms of use: this index is supplied without warranty and is no
    substitute for a title search.</p><form method="post" action="/liens.cfm">${h.box('Debtor', 'debtor', {})}
    ${h.plain ? '' : tick}<input type="submit" value="Run search"></form>`;
  return {
    look: { name: 'Harmoor County Recorder', nav: ['Recording', 'Fees'], footer: ['Accessibility'] },
    args: ['--accept-terms'],
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': () => form,
      '/liens.cfm': (_, request) => {
        if (!h.plain && request.form.chkAgree !== 'Y')
          return `<font color="red">Please tick the box to go on.</font>${form}`;
        const hits = all.filter((e) => h.has(e.debtor, request.form.debtor));
        return `<p>${hits.length} liens</p><table border="1">${h.tr(['<b>Lien</b>', '<b>Debtor</b>', '<b>Amount</b>'])}
          ${hits.map((e) => h.tr(Object.values(e))).join('')}</table><a href="/">New search</a>`;
      },
    },
  };
};
