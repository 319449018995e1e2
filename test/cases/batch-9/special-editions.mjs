// A French gazette opens on its ordinary issues. The special issues are in a second tab with pages of its own. The
// user expects both series.
export default (h) => {
  const r = h.random(9077);
  const look = {
    name: 'Préfecture de la Haute-Selle',
    lang: 'fr',
    nav: ['Accueil', 'Démarches', 'Publications'],
    footer: ['Mentions légales', 'Contact'],
  };
  const all = h.times(104, (i) => ({
    key: `RAA-${r.serial()}`,
    subject: `${r.pick(['Circulation', 'Délégations', 'Chasse'])} à ${r.place()}`,
    date: r.day('2024-01-01', '2025-12-31').split('-').reverse().join('/'),
    special: !h.plain && i % 3 === 0,
  }));
  const item = (x) => `<li class="fr-card"><a href="/files/${x.key}.pdf">${x.key}</a><p class="desc">${x.subject}</p>
  <p class="detail">Publié le <time>${x.date}</time></p></li>`;
  const list =
    (special) =>
    (q, { path }) => {
      const p = h.paged(
        all.filter((x) => x.special === special),
        q,
        { path, size: 12, previous: 'Page précédente', next: 'Page suivante' },
      );
      const tab = (to, text) => `<li${to === path ? ' class="actif"' : ''}><a href="${to}">${text}</a></li>`;
      const tabs = `<ul class="onglets">${tab('/', 'Recueils ordinaires')}${tab('/speciaux', 'Recueils spéciaux')}
      </ul>`;
      return `<h1>Recueil des actes administratifs</h1>${h.plain ? '' : tabs}<ul>${p.items.map(item).join('')}
      </ul>${p.pager}`;
    };
  const routes = { '/': list(false), '/speciaux': list(true) };
  return { look, records: all.map((x) => ({ key: x.key, values: { subject: x.subject, date: x.date } })), routes };
};
