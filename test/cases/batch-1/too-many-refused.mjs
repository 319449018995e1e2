// A Spanish search of rulings shows nothing when more than 40 match, and asks for a narrower search. Its only filters
// are two dates and a word of the subject. Every ruling can be had by dates, and should be a row.
export default (h) => {
  const r = h.random(1004);
  const flip = (text, from, to) => text.split(from).toReversed().join(to);
  const all = h
    .times(172, () => ({
      key: `RS-${r.serial()}`,
      date: r.day('2022-01-10', '2025-10-30'),
      subject: [
        r.pick(['Acceso a', 'Copia de', 'Revisión de']),
        r.pick(['contratos', 'nóminas', 'actas', 'licencias']),
      ].join(' '),
      result: r.pick(['Estimada', 'Desestimada', 'Inadmitida']),
    }))
    .sort(h.newestFirst);
  const mask = ' placeholder="dd/mm/aaaa"';
  const form = (q) => `<h1>Buscador de resoluciones</h1><form method="post" action="/buscar">
    <div>${h.box('Materia', 'materia', q)}</div>
    <div>${h.box('Fecha desde', 'fDesde', q, mask)} ${h.box('hasta', 'fHasta', q, mask)}</div>
    <input type="submit" value="Buscar"></form>`;
  const item = (e) => `<div class="resultado"><h4>${h.link(e.key)}</h4><p>${e.subject}</p>
    <ul><li><b>Fecha:</b> ${flip(e.date, '-', '/')}</li><li><b>Sentido:</b> ${e.result}</li></ul></div>`;
  return {
    look: {
      lang: 'es',
      name: 'Consejo de Transparencia de Valdeluna',
      nav: ['El Consejo', 'Reclamar'],
      footer: ['Aviso legal'],
    },
    records: all.map(({ key, date, ...rest }) => ({ key, values: { ...rest, date: flip(date, '-', '/') } })),
    routes: {
      '/': form,
      '/buscar': (_, { form: f }) => {
        const say = (text) => `${form(f)}<p class="aviso">${text}</p>`;
        if ([f.fDesde, f.fHasta].some((d) => d && !/^\d\d\/\d\d\/\d{4}$/.test(d))) return say('Fecha no válida.');
        const [from, to] = [flip(f.fDesde || '0', '/', '-'), flip(f.fHasta || '9', '/', '-')];
        const hits = all.filter((e) => e.date >= from && e.date <= to && h.has(e.subject, f.materia));
        if (hits.length > 40 && !h.plain) return say('La consulta devuelve demasiados documentos. Acote la búsqueda.');
        if (hits.length === 0) return say('No se han encontrado documentos.');
        return say(`Documentos encontrados: ${hits.length}`) + hits.map(item).join('');
      },
    },
  };
};
