// A table of polling places, pasted from a spreadsheet. The district and the ward are each merged down over their
// lines, so lines have three, four or five cells. The user expects every place with its district and ward.
export default (h) => {
  const r = h.random(1118);
  const all = ['Northern', 'Harbour', 'Uplands', 'Riverside', 'Central', 'Lakes'].flatMap((name) =>
    h
      .times(r.int(3, 5), (i) => `${r.place()} ${['East', 'West', 'Park', 'Cross', 'Green'][i]}`)
      .flatMap((ward) =>
        h.times(r.int(1, 6), () => ({
          key: `PS${r.serial()}`,
          district: `${name} District`,
          ward,
          venue: `${r.place()} ${r.pick(['Library', 'Primary School', 'Scout Hut'])}`,
          access: r.pick(['Step-free', 'Ramp on request', 'Stairs only']),
        })),
      ),
  );
  const cell = (text, span = 1) =>
    `<td${span > 1 ? ` rowspan="${span}"` : ''} valign="top"><p class="MsoNormal"><span>${text}</span></p></td>`;
  const merged = (place, ...names) => {
    if (h.plain) return cell(place[names[0]]);
    const group = all.filter((other) => names.every((name) => other[name] === place[name]));
    return group[0] === place ? cell(place[names[0]], group.length) : '';
  };
  const rows = all.map(
    (p) => `<tr>${merged(p, 'district')}${merged(p, 'ward', 'district')}
${cell(p.key)}${cell(p.venue)}${cell(p.access)}</tr>`,
  );
  const head = ['District', 'Ward', 'Station', 'Venue', 'Access'].map((name) => cell(`<b>${name}</b>`));
  return {
    look: { name: 'Selmoor Elections Office', nav: ['Voting', 'Standing', 'Results'], footer: ['Privacy', 'Contact'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': () => `<h1>Polling places</h1><div class="ms-rtestate-field"><p>All are open from 7am to 10pm.</p>
<table class="MsoTableGrid" border="1"><tbody><tr>${head.join('')}</tr>${rows.join('\n')}</tbody></table></div>`,
    },
  };
};
