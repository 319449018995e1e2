// A Lithuanian list is in windows-1257. Only a meta element says so, after a script of more than a thousand bytes. The
// user expects the letters as a browser shows them.
export default (h) => {
  const r = h.random(8022);
  const all = h.times(66, () => ({
    key: `LT-${r.serial()}`,
    name: `${r.pick(['Žydrūnas', 'Kęstutis', 'Česlovas'])} ${r.pick(['Šimkūnas', 'Jančys', 'Mažeika'])}`,
    town: r.pick(['Šiauliai', 'Panevėžys', 'Klaipėda']),
  }));
  const look = { name: 'Matininkų sąrašas', lang: 'lt', nav: ['Teisės aktai', 'Naujienos'], footer: ['Kontaktai'] };
  const head = `<script>var menu = [];${h.times(40, (i) => `menu[${i}] = '/img/menu_over_${i}.gif';`).join('\n')}</script>
    <meta http-equiv="Content-Type" content="text/html; charset=windows-1257">`;
  const page = (q) => {
    const p = h.paged(all, q, { path: '/', previous: 'Atgal', next: 'Pirmyn' });
    const main = `<h1>Matininkai</h1>${h.table(
      ['Pažymėjimas', 'Vardas, pavardė', 'Miestas'],
      p.items.map((e) => h.tr(Object.values(e))),
    )}${p.pager}`;
    return h.plain
      ? main
      : {
          headers: { 'content-type': 'text/html' },
          body: h.charset('windows-1257').bytes(h.furnished({ ...look, head }, main)),
        };
  };
  return { look, records: all.map(({ key, ...values }) => ({ key, values })), routes: { '/': page } };
};
