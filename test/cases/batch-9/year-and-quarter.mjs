// Minor contracts are shown by financial year and quarter. Both lists are preset to the latest, and neither has an
// option for all. The user expects every quarter of every year.
export default (h) => {
  const r = h.random(9028);
  const look = {
    name: 'Ayuntamiento de Valdemora',
    lang: 'es',
    nav: ['Inicio', 'Trámites', 'Transparencia'],
    footer: ['Aviso legal', 'Contacto'],
  };
  const years = ['2025', '2024', '2023'];
  const all = h.times(150, () => ({
    key: `CM-${r.serial()}`,
    firm: `${r.pick(['Obras', 'Suministros', 'Talleres'])} ${r.place()} S.L.`,
    amount: `${r.int(1, 14)}.${r.int(100, 999)},${r.int(10, 99)} €`,
    year: r.pick(years),
    quarter: String(r.int(1, 4)),
  }));
  const quarters = h.times(4, (i) => [i + 1, `${i + 1}º trimestre`]);
  const page = ({ ej = '2025', tr = '4' }) => {
    const hits = all.filter((x) => h.plain || (x.year === ej && x.quarter === tr));
    const form = h.form(
      '/',
      [h.select('Ejercicio', 'ej', years, ej), h.select('Periodo', 'tr', quarters, tr)],
      'Consultar',
    );
    const rows = hits.map((x) => `<tr><td>${x.key}<td class="izq">${x.firm}<td align="right">${x.amount}`);
    return `<h1>Contratos menores</h1>${h.plain ? '' : form}<table border="1">
  <caption>Se han encontrado ${hits.length} contratos</caption>
  <tr><th>Expediente<th>Adjudicatario<th>Importe${rows.join('')}</table>`;
  };
  const routes = { '/': page };
  return { look, records: all.map((x) => ({ key: x.key, values: { firm: x.firm, amount: x.amount } })), routes };
};
