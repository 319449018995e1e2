// A list of reservoirs sets a small linked letter hard against some names and capacities, leading to a note at the
// foot of the page. The user expects the values without the letters: "Osmere Water", and not "Osmere Waterb".
export default (h) => {
  const r = h.random(1424);
  const notes = { a: 'Surveyed before the spillway was raised.', b: 'Shared with a neighbour.', c: 'An estimate.' };
  const letter = () => (r.int(1, 6) === 1 ? r.pick(Object.keys(notes)) : '');
  const reservoirs = h.times(116, () => ({
    key: `RS-${r.serial()}`,
    marks: [letter(), letter()],
    values: { name: `${r.place()} ${r.pick(['Water', 'Pool', 'Tarn'])}`, capacity: String(r.int(120, 980)) },
  }));
  const noted = (text, mark) => (mark && !h.plain ? `${text}<a class="fnref" href="#note-${mark}">${mark}</a>` : text);
  const entry = ({ key, values, marks }) => `<section class="entry"><h2>${noted(values.name, marks[0])}</h2>
<dl><dt>Register number</dt><dd>${key}</dd><dt>Megalitres</dt><dd>${noted(values.capacity, marks[1])}</dd></dl>
</section>`;
  const foot = `<aside><h3>Notes</h3>${Object.entries(notes)
    .map(([mark, text]) => `<p id="note-${mark}">${mark}. ${text}</p>`)
    .join('')}</aside>`;
  return {
    look: { name: 'Dam Safety Panel', nav: ['Owners', 'Engineers', 'Incidents'], footer: ['Copyright', 'Enquiries'] },
    records: reservoirs.map(({ key, values }) => ({ key, values })),
    routes: {
      '/': (q) => {
        const p = h.paged(reservoirs, q, { path: '/', size: 24 });
        return `<style>.fnref{vertical-align:super;font-size:70%}</style><h1>Raised reservoirs</h1>
<div>${p.items.map(entry).join('')}</div>${p.pager}${h.plain ? '' : foot}`;
      },
    },
  };
};
