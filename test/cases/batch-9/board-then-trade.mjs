// A search drawn by script needs a board and then one of that board's trades, which are filled in from an object in
// the page. The user expects the licensees of every trade of every board.
export default (h) => {
  const r = h.random(9042);
  const look = {
    name: 'Division of Professional Licensure',
    nav: ['Residents', 'Business', 'Meetings'],
    footer: ['Cookies', 'Freedom of information', 'Contact us'],
  };
  const boards = {
    Building: { 11: 'Plumber', 12: 'Roofer' },
    Health: { 21: 'Optician', 22: 'Midwife' },
    Land: { 31: 'Surveyor', 32: 'Well driller' },
  };
  const all = h.times(108, () => ({
    key: `L${r.serial()}`,
    name: `${r.place()}, ${r.pick(['Ann', 'Luis', 'Mei', 'Tom'])}`,
    city: r.place(),
    trade: r.pick(['11', '12', '21', '22', '31', '32']),
  }));
  const page = `<h1>License lookup</h1><form id="lookup">
  ${h.select('Board', 'board', [['', 'Select a board'], ...Object.keys(boards)])}
  ${h.select('Trade', 'trade', [['', 'Select a trade']])}<button>Search</button></form><div id="out"></div>
<script>
const boards = ${JSON.stringify(boards)};
const [form, board, trade, out] = ['lookup', 'board', 'trade', 'out'].map((id) => document.getElementById(id));
board.onchange = () => {
  trade.length = 1;
  for (const [id, text] of Object.entries(boards[board.value] || {})) trade.add(new Option(text, id));
};
form.onsubmit = async (event) => {
  event.preventDefault();
  const answer = await (await fetch('/api/licensees?trade=' + trade.value)).json();
  out.innerHTML = answer.error || '<table><tr><th>Number<th>Name<th>City' +
    answer.data.map((x) => '<tr><td>' + x.key + '<td>' + x.name + '<td>' + x.city).join('') + '</table>';
};
</script>`;
  const search = (q) =>
    h.json(
      q.trade || h.plain
        ? { data: all.filter((x) => !q.trade || x.trade === q.trade) }
        : { error: 'Select a board and a trade.' },
    );
  const routes = { '/': () => page, '/api/licensees': search };
  return { look, records: all.map((x) => ({ key: x.key, values: { name: x.name, city: x.city } })), routes };
};
