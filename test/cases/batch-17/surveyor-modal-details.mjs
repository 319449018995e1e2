// A row has no link, only a View button, whose script fetches the rest of the entry into a dialog. The user asks for
// details, and expects each firm's insurer and expiry date from there.
export default (h) => {
  const r = h.random(1722);
  const all = h.times(42, (i) => ({
    id: 700 + i * 3,
    key: `LS-${r.serial()}`,
    firm: `${r.place()} Surveys`,
    town: r.place(),
    insurer: `${r.place()} Mutual`,
    expires: h.longDate(r.day('2026-01-01', '2027-12-31')),
  }));
  const view = (x) =>
    h.plain
      ? `<a href="/firms/details?id=${x.id}">View</a>`
      : `<button type="button" class="btn btn-sm js-view" data-id="${x.id}">View</button>`;
  const dialog = `<dialog id="modal"><div class="modal-body"></div><form method="dialog"><button>Close</button></form>
</dialog><script>
for (const button of document.querySelectorAll('.js-view')) {
  button.addEventListener('click', async () => {
    const modal = document.getElementById('modal');
    modal.firstChild.innerHTML = await (await fetch('/firms/details?id=' + button.dataset.id)).text();
    modal.showModal();
  });
}
</script>`;
  return {
    look: { name: 'Marcombe Surveyors Board', nav: ['Registration', 'Standards'], footer: ['Privacy', 'Contact'] },
    args: ['--details'],
    records: all.map(({ key, firm, insurer, expires }) => ({ key, values: { firm, insurer, expires } })),
    routes: {
      '/': () =>
        `<h1>Registered firms</h1><p>42 firms</p>${h.table(
          ['Registration', 'Firm', 'Town', ''],
          all.map((x) => h.tr([x.key, x.firm, x.town, view(x)])),
        )}${h.plain ? '' : dialog}`,
      '/firms/details': (q) => {
        const x = all.find(({ id }) => id === Number(q.id));
        if (!x) return { status: 404 };
        const body = `<h2>${x.firm}</h2><dl><dt>Registration</dt><dd>${x.key}</dd><dt>Insurer</dt><dd>${x.insurer}</dd>
<dt>Expires</dt><dd>${x.expires}</dd></dl>`;
        return h.plain ? body : { body };
      },
    },
  };
};
