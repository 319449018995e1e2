// A French directory of town halls, served through a network that masks e-mail addresses. The markup has a stand-in
// text and a hex string; a small script puts the address back as the page loads. The user expects the addresses that
// the browser shows.
export default (h) => {
  const r = h.random(1218);
  const names = ['Aube', 'Belle', 'Champ', 'Fonte', 'Grand', 'Haute', 'Mire', 'Noir', 'Pierre'].flatMap((start) =>
    ['gardon', 'lisse', 'morel', 'sereux', 'tournel', 'vigny', 'vorne'].map((end) => start + end),
  );
  const all = names.map((name) => ({
    key: String(r.serial()),
    name,
    street: `${r.int(1, 40)} ${r.pick(['place du Marché', 'rue des Écoles', 'allée des Tilleuls'])}`,
    email: `${r.pick(['mairie', 'accueil', 'secretariat'])}@${name.toLowerCase()}.example`,
    mask: r.int(17, 250),
  }));
  const masked = ({ email, mask }) => {
    const hex = Buffer.from([mask, ...Buffer.from(email).map((byte) => byte ^ mask)]).toString('hex');
    return `<a href="/cdn-cgi/l/email-protection" class="__cf_email__"
 data-cfemail="${hex}">[email&#160;protected]</a>`;
  };
  const script = `for (const a of document.querySelectorAll('[data-cfemail]')) {
  const [mask, ...bytes] = a.dataset.cfemail.match(/../g).map((pair) => parseInt(pair, 16));
  a.replaceWith(String.fromCharCode(...bytes.map((byte) => byte ^ mask)));
}`;
  const card = (m) => `<div class="fiche"><h3 class="fiche__titre">${h.link(m.key, m.name)}</h3><ul>
<li><b>Code commune :</b> ${m.key}</li><li><b>Adresse :</b> ${m.street}</li>
<li><b>Courriel :</b> ${h.plain ? m.email : masked(m)}</li></ul></div>`;
  return {
    look: {
      lang: 'fr',
      name: 'Association des maires du Haut-Sereux',
      nav: ['L’association', 'Annuaire', 'Formations', 'Agenda'],
      footer: ['Mentions légales', 'Données personnelles', 'Nous écrire'],
    },
    records: all.map(({ key, name, street, email }) => ({ key, values: { name, street, email } })),
    routes: {
      '/': (q) => {
        const p = h.paged(all, q, { path: '/', size: 18, previous: 'Page précédente', next: 'Page suivante' });
        return `<h1>Annuaire des mairies</h1><p>${all.length} communes</p>
<div class="grille">${p.items.map(card).join('')}</div>${p.pager}
${h.plain ? '' : '<script src="/cdn-cgi/scripts/email-decode.min.js"></script>'}`;
      },
      '/cdn-cgi/scripts/email-decode.min.js': () => ({ headers: { 'content-type': 'text/javascript' }, body: script }),
      '/cdn-cgi/l/email-protection': () => '<p>Activez JavaScript pour lire cette adresse.</p>',
    },
  };
};
