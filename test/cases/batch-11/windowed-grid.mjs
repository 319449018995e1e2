// An exclusion list in a scrolling grid made of <div>s. Only the rows in view are in the page, and the script asks for
// the rest in blocks of fifty as one scrolls, by posting a first and a last row. The user expects all the rows.
export default (h) => {
  const r = h.random(1215);
  const all = h
    .times(187, () => ({
      caseNo: `EX-${r.serial()}`,
      provider: `${r.place()} ${r.pick(['Home Care', 'Dental', 'Ambulance', 'Pharmacy', 'Labs'])}`,
      ground: r.pick(['Licence revoked', 'False claims', 'Records withheld', 'Loan default']),
      effective: r.day('2015-01-01', '2025-10-31'),
    }))
    .sort((a, b) => a.provider.localeCompare(b.provider));
  const head = ['Case', 'Provider', 'Ground', 'Effective'];
  const grid = `<div class="dg" role="grid"><div class="dg-row" role="row">
${head.map((name) => `<div role="columnheader">${name}</div>`).join('')}</div>
<div class="dg-port"><div class="dg-body" role="rowgroup"></div></div></div><p class="dg-status"></p><script>
const [port, body, note] = ['.dg-port', '.dg-body', '.dg-status'].map((s) => document.querySelector(s));
const blocks = [];
const block = (n) => (blocks[n] ??= fetch('/svc/exclusions/rows', {
  method: 'POST',
  headers: { 'content-type': 'application/json' },
  body: JSON.stringify({ startRow: n * 50, endRow: n * 50 + 50, sortModel: [], filterModel: {} }),
}).then((answer) => answer.json()));
let turn = 0;
async function draw() {
  const [mine, first] = [++turn, Math.floor(port.scrollTop / 30)];
  const { rowCount } = await block(0);
  let markup = '';
  for (let i = first; i < Math.min(rowCount, first + 15); i++) {
    const row = (await block(Math.floor(i / 50))).rowData[i % 50];
    markup += '<div class="dg-row" role="row" aria-rowindex="' + (i + 2) + '" style="top:' + i * 30 + 'px">' +
      Object.values(row).map((text) => '<div role="gridcell">' + text + '</div>').join('') + '</div>';
  }
  if (mine !== turn) return;
  body.style.height = rowCount * 30 + 'px';
  body.innerHTML = markup;
  note.textContent = 'Rows: ' + rowCount;
}
port.onscroll = draw;
draw();</script>`;
  return {
    look: {
      name: 'Office of the Health Programs Inspector',
      nav: ['Report fraud', 'Audits', 'Exclusions', 'Reinstatement'],
      footer: ['Language help', 'Privacy', 'Contact'],
      head: `<meta charset="utf-8"><style>.dg-row{display:flex;height:30px;width:100%}.dg-row>div{flex:1}
.dg-port{height:390px;overflow:auto}.dg-body{position:relative}.dg-body>.dg-row{position:absolute}</style>`,
    },
    records: all.map(({ caseNo, ...values }) => ({ key: caseNo, values })),
    routes: {
      '/': () =>
        `<h1>Excluded providers</h1>${
          h.plain
            ? h.table(
                head,
                all.map((x) => h.tr(Object.values(x))),
              )
            : grid
        }`,
      '/svc/exclusions/rows': (_, { body }) => {
        try {
          const { startRow, endRow } = JSON.parse(body);
          return h.json({ rowData: all.slice(startRow, Math.min(endRow, startRow + 50)), rowCount: all.length });
        } catch {
          return { ...h.json({ message: 'Bad request' }), status: 400 };
        }
      },
    },
  };
};
