// The dates of a Brazilian gazette's search are empty, but without them only the last 30 days are listed, as a line
// above the results says. The user expects all the acts.
export default (h) => {
  const r = h.random(9049);
  const look = {
    name: 'Diário Oficial de Serra Clara',
    lang: 'pt',
    nav: ['Início', 'Secretarias', 'Ouvidoria'],
    footer: ['Privacidade', 'Fale conosco'],
  };
  const all = h
    .times(160, (i) => {
      const iso = i < 14 ? r.day('2026-12-03', '2026-12-30') : r.day('2023-01-01', '2026-11-20');
      return {
        key: `${r.serial()}/${iso.slice(0, 4)}`,
        iso,
        date: iso.split('-').reverse().join('/'),
        subject: `${r.pick(['Nomeia servidor', 'Concede licença', 'Abre crédito'])} em ${r.place()}`,
      };
    })
    .sort((a, b) => b.iso.localeCompare(a.iso));
  const iso = (text) => (/^\d\d\/\d\d\/\d{4}$/.test(text) ? text.split('/').reverse().join('-') : '');
  const mask = ' placeholder="dd/mm/aaaa"';
  const item = (x) => `<div class="row ato"><div class="col-2">${x.date}</div>
  <div class="col-3">${h.link(x.key, `Portaria ${x.key}`)}</div><div class="col-7">${x.subject}</div></div>`;
  const page = (q) => {
    const [from, to] = [iso(q.de), iso(q.ate)];
    const recent = !h.plain && !from && !to;
    const hits = all.filter((x) => x.iso >= (recent ? '2026-12-01' : from) && x.iso <= (to || '9999'));
    const p = h.paged(hits, q, { path: '/', previous: 'Anterior', next: 'Próxima' });
    return `<h1>Atos publicados</h1>
  ${h.form('/', [h.box('Data inicial', 'de', q, mask), h.box('Data final', 'ate', q, mask)], 'Pesquisar')}
  ${recent ? '<p>Sem período informado, são exibidos os últimos 30 dias.</p>' : ''}
  <p>${hits.length} registros encontrados</p><div class="lista">${p.items.map(item).join('')}</div>${p.pager}`;
  };
  const routes = { '/': page };
  return { look, records: all.map((x) => ({ key: x.key, values: { subject: x.subject, date: x.date } })), routes };
};
