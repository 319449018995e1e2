// A Portuguese register is searched by profession, chosen with radio buttons that have no "all". The rows do not
// repeat the profession. Each member should be a row, and the row should say the profession.
export default (h) => {
  const r = h.random(9108);
  const kinds = ['Fisioterapeuta', 'Nutricionista', 'Podologista', 'Terapeuta da fala'];
  const all = h.times(139, () => ({
    key: `C-${r.serial()}`,
    kind: r.pick(kinds),
    name: `${r.pick([
      'Inês',
      'João',
      'Marta',
      'Rui',
      'Tânia',
    ])} ${r.pick(['Falcão', 'Brito', 'Seixas', 'Leitão'])} ${r.pick(['Moura', 'Pires', 'Viana', 'Couto'])}`,
    town: r.pick(['Vila Serena', 'Porto Alvo', 'Ribamonte']),
  }));
  const top = (q) =>
    `<h1>Pesquisa de profissionais</h1>
      ${h.form(
        '/pesquisa',
        [
          `Profissão: ${kinds
            .map(
              (k, i) =>
                `<label><input type="radio" name="p" value="${i + 11}" required${
                  Number(q.p) === i + 11 ? ' checked' : ''
                }> ${k}</label>`,
            )
            .join(' ')}`,
          h.box('Nome', 'nome', q),
        ],
        'Pesquisar',
      )}`;
  return {
    look: {
      name: 'Registo Regional de Saúde',
      lang: 'pt',
      nav: ['Início', 'Cédulas', 'Legislação'],
      footer: ['Privacidade', 'Contactos'],
    },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': top,
      '/pesquisa': (q) => {
        if (!kinds[q.p - 11]) return `${top(q)}<p class="erro">Indique a profissão.</p>`;
        const hits = all.filter((e) => e.kind === kinds[q.p - 11] && h.has(e.name, q.nome));
        const p = h.paged(hits, q, { path: '/pesquisa', previous: 'Anterior', next: 'Seguinte' });
        return `${top(q)}<p>Foram encontrados ${hits.length} registos.</p>${h.table(
          ['Cédula', 'Nome', 'Concelho', ...(h.plain ? ['Profissão'] : [])],
          p.items.map((e) => h.tr([e.key, e.name, e.town, ...(h.plain ? [e.kind] : [])])),
        )}${p.pager}`;
      },
    },
  };
};
