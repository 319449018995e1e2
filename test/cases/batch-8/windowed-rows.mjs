// A grid drawn by script scrolls inside a pane, keeps only the rows in view in the page, and fetches them in blocks as
// it goes. Every asset should be a row.
export default (h) => {
  const r = h.random(8012);
  const all = h.times(140, () => ({
    ref: `AS-${r.serial()}`,
    name: `${r.place()} ${r.pick(['Depot', 'Library', 'Pavilion'])}`,
    tenure: r.pick(['Freehold', 'Leasehold']),
  }));
  const page = `<h1>Asset register</h1><style>[role=row] { display: flex; height: 30px } [role=row] > * { width: 220px }</style>
    <div role="grid"><div role="row">${['Reference', 'Asset', 'Tenure'].map((name) => `<b role="columnheader">${name}</b>`).join('')}</div>
    <div id="pane" style="height:360px;overflow:auto"><div id="sheet" style="position:relative"></div></div></div><script>
    const blocks = {};
    const block = (n) => blocks[n] ??= fetch('/rows?startRow=' + n * 50 + '&endRow=' + (n * 50 + 50)).then((e) => e.json());
    async function draw() {
      const { lastRow } = await block(0);
      sheet.style.height = lastRow * 30 + 'px';
      const scrolled = pane.scrollTop;
      const first = ${h.plain ? 0 : 'Math.floor(scrolled / 30)'};
      let html = '';
      for (let i = first; i < Math.min(lastRow, first + ${h.plain ? all.length : 14}); i++) {
        const cells = Object.values((await block(Math.floor(i / 50))).rows[i % 50]);
        html += '<div role="row" style="position:absolute;top:' + i * 30 + 'px">' +
          cells.map((text) => '<span role="gridcell">' + text + '</span>').join('') + '</div>';
      }
      if (scrolled === pane.scrollTop) sheet.innerHTML = html;
    }
    pane.onscroll = draw;
    draw();
    </script>`;
  return {
    look: { name: 'Lorwick Borough Estates', nav: ['Lettings', 'Disposals'], footer: ['Contact'] },
    records: all.map(({ ref, ...values }) => ({ key: ref, values })),
    routes: {
      '/': () => page,
      '/rows': (q) => h.json({ rows: all.slice(Number(q.startRow), Number(q.endRow)), lastRow: all.length }),
    },
  };
};
