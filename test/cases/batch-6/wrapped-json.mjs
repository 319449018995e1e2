// A search drawn by script calls an ASP.NET web method, whose answer is JSON with the real JSON inside it as a string,
// under "d". Every electrician should be a row.
export default (h) => {
  const r = h.random(6006);
  const all = h.times(83, () => ({ LicNo: `EL${r.serial()}`, Business: r.firm(), City: r.place() }));
  const page = `<h1>Electrical contractor lookup</h1><label>Business <input id="txtName"></label>
    <input type="button" id="btnFind" value="Search"><div id="out"></div>
    <a href="#" id="lnkNext" hidden>Next &gt;</a><script>
    async function load(pageIndex) {
      const body = JSON.stringify({ name: txtName.value, pageIndex });
      const sent = { method: 'POST', headers: { 'content-type': 'application/json' }, body };
      const { d } = await (await fetch('/Lookup.asmx/Find', sent)).json();
      const data = typeof d === 'string' ? JSON.parse(d) : d;
      out.innerHTML = '<p>' + data.Count + ' licensees</p><table><tr><th>License<th>Business<th>City' +
        data.Table.map((e) => '<tr><td>' + e.LicNo + '<td>' + e.Business + '<td>' + e.City).join('') + '</table>';
      lnkNext.hidden = pageIndex * 20 >= data.Count;
      lnkNext.onclick = () => { load(pageIndex + 1); return false; };
    }
    btnFind.onclick = () => load(1);
    </script>`;
  return {
    look: { name: 'State Electrical Board', nav: ['Renew', 'Exams'], footer: ['Policies'] },
    records: all.map(({ LicNo, ...values }) => ({ key: LicNo, values })),
    routes: {
      '/': () => page,
      '/Lookup.asmx/Find': (_, { body }) => {
        try {
          const { name, pageIndex } = JSON.parse(body);
          const hits = all.filter((e) => h.has(e.Business, name));
          const data = { Count: hits.length, Table: hits.slice((pageIndex - 1) * 20, pageIndex * 20) };
          return h.json({ d: h.plain ? data : JSON.stringify(data) });
        } catch {
          return { ...h.json({ Message: 'Invalid web service call' }), status: 500 };
        }
      },
    },
  };
};
