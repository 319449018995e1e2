// Names hold ampersands, quotation marks, apostrophes and angle brackets, written as entities in several ways. The
// user expects the characters that a browser shows.
export default (h) => {
  const r = h.random(10126);
  const look = {
    name: 'Trade Names Index',
    nav: ['Residents', 'Business', 'Meetings'],
    footer: ['Cookies', 'Freedom of information', 'Contact us'],
  };
  const shapes = [
    (p) => `${p} & Sons`,
    (p) => `O'${p}'s Bar`,
    (p) => `"${p}" Taxis`,
    (p) => `<${p}> Studio`,
    (p) => `Café ${p}, Inc.`,
  ];
  const all = h.times(75, () => ({
    key: `TN${r.serial()}`,
    name: h.plain ? r.firm() : r.pick(shapes)(r.place()),
    owner: r.firm(),
  }));
  const entities = { '&': '&#38;', "'": '&#x27;', '"': '&quot;', '<': '&lt;', '>': '&gt;', é: '&eacute;' };
  const written = (text) => text.replace(/[&'"<>é]/g, (c) => entities[c]);
  const item = (x) => `<li><span class="name">${written(x.name)}</span><span class="owner">${x.owner}</span>
  <span class="no">${h.link(x.key)}</span></li>`;
  const page = (q) => {
    const p = h.paged(all, q, { path: '/', size: 25 });
    return `<style>.index span{display:inline-block;width:30%}</style><h1>Trade names</h1>
  <ul class="index">${p.items.map(item).join('')}</ul>${p.pager}`;
  };
  const routes = { '/': page };
  return { look, records: all.map((x) => ({ key: x.key, values: { name: x.name, owner: x.owner } })), routes };
};
