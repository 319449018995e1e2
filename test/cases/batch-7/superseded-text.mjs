// A hearing that has been moved shows its old room struck through, and then the new one, in the same cell. The room
// that now holds should be in the same column as any other hearing's.
export default (h) => {
  const r = h.random(7023);
  const all = h.times(67, (i) => ({
    key: `HR-${r.serial()}`,
    party: r.firm(),
    room: `Room ${r.int(1, 9)}`,
    was: !h.plain && i % 4 === 1 ? `Annex ${r.pick(['East', 'West'])}` : '',
    time: `${r.int(10, 15)}:30`,
  }));
  const item = (e) => `<li><span class="time">${e.time}</span> <b>${e.party}</b> <span class="ref">${e.key}</span>
    <div class="where">${e.was ? `<span style="text-decoration:line-through">${e.was}</span> ` : ''}<span>${e.room}</span></div></li>`;
  return {
    look: { name: 'Employment Tribunals', nav: ['Claims', 'Judgments'], footer: ['Contact'] },
    records: all.map(({ key, party, room, time }) => ({ key, values: { party, room, time } })),
    routes: { '/': () => `<h1>Cause list</h1><ul class="causes">${all.map(item).join('')}</ul>` },
  };
};
