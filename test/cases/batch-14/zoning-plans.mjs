// A Romanian town lists its approved zoning plans as bare links, one to a paragraph, with no form or count. A few
// useful links follow under their own heading. The user expects a row for each plan, and none for the useful links.
export default (h) => {
  const r = h.random(1416);
  const plans = h.times(43, () => ({
    key: `PUZ-${r.serial()}`,
    values: {
      title: `${r.pick(['Locuințe', 'Hală', 'Parcare', 'Grădiniță'])} pe strada ${r.pick([
        'Salcâmilor',
        'Morii',
        'Viilor',
        'Fântânii',
        'Stejarului',
        'Livezii',
      ])}`,
    },
  }));
  const useful = ['Taxe locale', 'Program cu publicul', 'Formulare', 'Audiențe'];
  const lines = plans.map(({ key, values }) => `<p>${h.link(key, `${key} – ${values.title}`)}</p>`);
  const links = useful.map((text, i) => `<p><a href="/section/${i + 1}">${text}</a></p>`);
  return {
    look: { lang: 'ro', name: 'Primăria Valea Sălciilor', nav: useful, footer: ['Date personale', 'Contact'] },
    records: plans,
    routes: {
      '/': () => `<h1>Planuri urbanistice aprobate</h1><div class="entry-content">
<p>Publicăm aici planurile aprobate de consiliul local. Planșele se pot consulta la registratură.</p>
${h.plain ? `<p>${plans.length} rezultate</p>` : ''}${lines.join('\n')}
${h.plain ? '' : `<h3>Legături utile</h3>${links.join('')}`}</div>`,
    },
  };
};
