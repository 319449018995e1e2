// A Spanish list of radio licences is a monospaced printout in pages, with a title, ruled lines of "=" and columns
// aligned by spaces, the power to the right. The channel is sometimes blank. The user expects each line in columns.
export default (h) => {
  const r = h.random(1423);
  const licences = h.times(142, () => ({
    key: `RX${r.serial()}`,
    channel: r.next() < 0.25 ? '' : `C${r.int(10, 88)}`,
    holder: `${r.pick(['Taxis', 'Grúas', 'Pesquera', 'Canteras'])} ${r.pick(['del Alba', 'La Retama', 'Río Manso'])}`,
    power: `${r.pick([5, 25, 100, 1500])} W`,
    service: r.pick(['Móvil terrestre', 'Marítimo', 'Enlace fijo']),
  }));
  const titles = ['Titular', 'Licencia', 'Canal', 'Potencia', 'Servicio'];
  const columns = (l) => [l.holder, l.key, l.channel, l.power, l.service];
  const typed = ([holder, key, channel, power, service]) =>
    ` ${holder.padEnd(23)}${key.padEnd(11)}${channel.padEnd(6)}${power.padStart(9)}   ${service}`;
  const printout = (q) => {
    const p = h.paged(licences, q, { path: '/', size: 50, previous: 'Anterior', next: 'Siguiente' });
    const rule = '='.repeat(70);
    const text = [
      ` LICENCIAS EN VIGOR${`HOJA ${p.page}`.padStart(48)}`,
      rule,
      typed(titles),
      rule,
      ...p.items.map((l) => typed(columns(l))),
      rule,
    ].join('\n');
    const body = h.plain
      ? h.table(
          titles,
          p.items.map((l) => h.tr(columns(l))),
        )
      : `<pre><code>${text}</code></pre>`;
    return `<h1>Registro de radiocomunicaciones</h1>${body}${p.pager}`;
  };
  return {
    look: {
      lang: 'es',
      name: 'Oficina del Espectro de Río Manso',
      nav: ['Trámites', 'Tasas', 'Normativa'],
      footer: ['Aviso legal', 'Contacto'],
    },
    never: licences.slice(0, 4).map((l) => `${l.holder} ${l.key}`),
    records: licences.map(({ key, holder, power, service }) => ({ key, values: { holder, power, service } })),
    routes: { '/': printout },
  };
};
