// A Swedish list of food trucks is in each page twice: as short cards for phones, and after them as a full table for
// wider screens. CSS shows only one. The user expects each truck once, with the table's values.
export default (h) => {
  const r = h.random(1508);
  const trucks = h.times(111, () => ({
    key: `MV${r.serial()}`,
    values: {
      name: `${r.pick(['Glada', 'Rullande', 'Lilla', 'Heta'])} ${r.pick(['Grytan', 'Våfflan', 'Sillen', 'Grillen'])}`,
      pitch: r.pick(['Tångtorget', 'Färjeplan', 'Lindparken']),
      until: r.day('2026-01-01', '2027-12-31'),
    },
  }));
  const css = String.raw`<style>.hidden{display:none}
@media (min-width:640px){.sm\:block{display:block}.sm\:hidden{display:none}}</style>`;
  const list = (q) => {
    const p = h.paged(trucks, q, { path: '/', previous: 'Föregående', next: 'Nästa' });
    const small = p.items.map(
      ({ key, values }) => `<li class="rounded p-4">
<p class="font-bold">${h.link(key, values.name)}</p><p class="text-sm">Tillstånd ${key}</p></li>`,
    );
    const full = p.items.map(({ key, values }) => h.tr([key, values.name, values.pitch, values.until]));
    return `${css}<h1>Matvagnar med tillstånd</h1>${h.plain ? '' : `<ul class="sm:hidden">${small.join('')}</ul>`}
<div class="hidden sm:block">${h.table(['Tillstånd', 'Namn', 'Plats', 'Gäller till'], full, '')}</div>${p.pager}`;
  };
  return {
    look: { lang: 'sv', name: 'Tångviks kommun', nav: ['Företagare', 'Trafik', 'Miljö'], footer: ['Kontakta oss'] },
    records: trucks,
    routes: { '/': list },
  };
};
