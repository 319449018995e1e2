// A clinic finder drawn by script. Nothing is listed until a health region is picked, and the picker is no <select>
// but a button that opens a list of options, as component libraries make it. The user expects every region's clinics.
export default (h) => {
  const r = h.random(1208);
  const regions = ['Central Plains', 'Far North', 'Lakes', 'Metro East', 'Metro West', 'South Coast'].map((label) => ({
    id: r.serial().toString(16),
    label,
  }));
  const all = h.times(93, () => ({
    code: `CL${r.serial()}`,
    name: `${r.place()} ${r.pick(['Family Practice', 'Health Centre', 'Walk-in Clinic'])}`,
    address: `${r.int(2, 340)} ${r.place()} Street`,
    phone: `555-01${r.int(10, 99)}`,
    region: r.pick(regions).id,
  }));
  const picker = h.plain
    ? '<select id="pick" aria-labelledby="cap"><option value="">Choose a region</select>'
    : `<button type="button" id="pick" class="ui-select__trigger" role="combobox" aria-haspopup="listbox"
 aria-expanded="false" aria-controls="menu" aria-labelledby="cap">Choose a region</button>
<ul id="menu" class="ui-select__menu" role="listbox" hidden></ul>`;
  const wiring = h.plain
    ? `for (const o of regions) pick.add(new Option(o.label, o.id));
pick.onchange = () => pick.value && show(pick.value);`
    : `const menu = document.getElementById('menu');
const toggle = (open) => { menu.hidden = !open; pick.setAttribute('aria-expanded', open); };
pick.onclick = () => {
  menu.replaceChildren(...regions.map((o) => {
    const li = Object.assign(document.createElement('li'), { textContent: o.label, className: 'ui-select__option' });
    li.setAttribute('role', 'option');
    li.onclick = () => { pick.textContent = o.label; toggle(false); show(o.id); };
    return li;
  }));
  toggle(menu.hidden);
};`;
  const page = `<h1>Find a clinic</h1><div class="ui-select"><span id="cap">Health region</span> ${picker}</div>
<div id="found" aria-live="polite"><p>Pick a region to see its clinics.</p></div><script type="module">
const pick = document.getElementById('pick');
const regions = await (await fetch('/api/v2/regions')).json();
async function show(id) {
  const { clinics } = await (await fetch('/api/v2/clinics?regionId=' + id)).json();
  document.getElementById('found').innerHTML = '<h2>' + clinics.length + ' clinics</h2>' + clinics.map((c) =>
    '<article class="ui-card"><h3>' + c.name + '</h3><p class="addr">' + c.address + '</p><p class="tel">' + c.phone +
    '</p><small>Site code ' + c.code + '</small></article>').join('');
}
${wiring}</script>`;
  return {
    look: {
      name: 'Lorness Health',
      nav: ['Get care', 'Conditions', 'For providers', 'News'],
      footer: ['Feedback', 'Privacy', 'Careers'],
      head: '<meta charset="utf-8"><style>.ui-select__option{cursor:pointer;padding:.3em}</style>',
    },
    records: all.map(({ code, name, address, phone }) => ({ key: code, values: { name, address, phone } })),
    routes: {
      '/': () => page,
      '/api/v2/regions': () => h.json(regions),
      '/api/v2/clinics': (q) =>
        regions.some(({ id }) => id === q.regionId)
          ? h.json({ clinics: all.filter((c) => c.region === q.regionId) })
          : { ...h.json({ message: 'regionId is required' }), status: 400 },
    },
  };
};
