// Each row's details open in a small window, from a javascript: link that names the address. With details asked for,
// the user expects the values in that window.
export default (h) => {
  const r = h.random(7017);
  const all = h.times(42, () => ({
    key: `WR-${r.serial()}`,
    holder: r.firm(),
    source: `${r.place()} Creek`,
    use: r.pick(['Irrigation', 'Livestock', 'Industrial']),
  }));
  const address = (e) => `/popup.asp?right=${e.key}`;
  const row = (e) =>
    h.tr([e.key, e.holder, `<a href="${h.plain ? address(e) : `javascript:openWin('${address(e)}')`}">Details</a>`]);
  return {
    look: { name: 'Water Rights Division', nav: ['Forms', 'Maps'], footer: ['Contact'] },
    args: ['--details'],
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': () => `<script>function openWin(url) { window.open(url, 'detail', 'width=480,height=320'); }</script>
        <h1>Water rights</h1>${h.table(['Right', 'Holder', ''], all.map(row))}`,
      '/popup.asp': (q) => {
        const e = all.find(({ key }) => key === q.right);
        return e
          ? {
              body: `<html><body><h3>${e.key}</h3><b>Source:</b> ${e.source}<br><b>Use:</b> ${e.use}<br>
          <a href="#" onclick="window.close()">Close window</a></body></html>`,
            }
          : { status: 404 };
      },
    },
  };
};
