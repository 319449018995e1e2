// A French list has no pager or button. Scrolling to its foot fetches the next fifteen, from an address that the last
// answer gave. There is no total. Every order should be a row.
export default (h) => {
  const r = h.random(3012);
  const all = h.times(86, () => ({
    numero: `AR-${r.serial()}`,
    objet: [
      r.pick(['Stationnement', 'Circulation', 'Travaux']),
      r.pick(['rue des Prés', 'quai Émile', 'allée du Châtaignier']),
    ].join(' '),
    service: r.pick(['Voirie', 'Police municipale', 'Urbanisme']),
  }));
  const page = `<h1>Arrêtés municipaux</h1><div id="fil"></div><div id="pied" style="height:20px"></div><script>
    let next = '/api/arretes/';
    const watcher = new IntersectionObserver(async ([seen]) => {
      if (!seen.isIntersecting) return;
      watcher.unobserve(pied);
      const reply = await (await fetch(next)).json();
      for (const a of reply.results) fil.insertAdjacentHTML('beforeend', '<article style="min-height:110px"><h2>' +
        a.objet + '</h2><p class="numero">' + a.numero + '</p><p class="service">' + a.service + '</p></article>');
      next = reply.next;
      if (next) watcher.observe(pied);
    }, { rootMargin: '300px' });
    watcher.observe(pied);
    </script>`;
  return {
    look: { lang: 'fr', name: 'Ville de Port-Aubrac', nav: ['Mairie', 'Démarches'], footer: ['Mentions légales'] },
    records: all.map(({ numero: key, ...values }) => ({ key, values })),
    routes: {
      '/': () => page,
      '/api/arretes/': (q) => {
        const from = all.findIndex((e) => btoa(e.numero) === q.cursor) + 1;
        const results = all.slice(from, h.plain ? all.length : from + 15);
        const more = from + results.length < all.length;
        return h.json({
          next: more ? `/api/arretes/?cursor=${encodeURIComponent(btoa(results.at(-1).numero))}` : null,
          results,
        });
      },
    },
  };
};
