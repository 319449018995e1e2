// A Portuguese list has no filters and no total. Its Next link goes on past the fifth page, but the sixth says that
// the result window is too large. The table must not be called complete.
export default (h) => {
  const r = h.random(8013);
  const all = h.times(170, () => ({
    key: `PT-${r.serial()}`,
    name: `${r.place()}, Lda.`,
    act: r.pick(['Constituição', 'Dissolução', 'Alteração do contrato']),
  }));
  const page = (q) => {
    const from = Math.max(0, Number.parseInt(q.desde) || 0);
    if (from >= 100 && !h.plain)
      return '<h1>Publicações</h1><p>Não é possível apresentar resultados para além dos primeiros 100.</p><a href="/">Voltar ao início</a>';
    const items = all
      .slice(from, from + 20)
      .map(
        (e) =>
          `<dl><dt>Registo</dt><dd>${e.key}</dd><dt>Entidade</dt><dd>${e.name}</dd><dt>Ato</dt><dd>${e.act}</dd></dl>`,
      );
    return `<h1>Publicações</h1>${items.join('<hr>')}${from + 20 < all.length ? `<a href="/?desde=${from + 20}">Seguinte</a>` : ''}`;
  };
  return {
    look: { name: 'Registo Comercial', lang: 'pt', nav: ['Certidões', 'Ajuda'], footer: ['Contactos'] },
    unreachable: !h.plain,
    records: all.slice(0, h.plain ? all.length : 100).map(({ key, ...values }) => ({ key, values })),
    routes: { '/': page },
  };
};
