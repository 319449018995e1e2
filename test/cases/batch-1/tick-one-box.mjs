// A German register of care services has a tick box for each kind, all clear at first, and refuses a search with none
// ticked. Any number may be ticked at once. Every service should be a row.
export default (h) => {
  const r = h.random(1002);
  const kinds = ['Ambulante Pflege', 'Tagespflege', 'Kurzzeitpflege', 'Hospiz'];
  const all = h.times(93, () => ({
    key: `PF-${r.serial()}`,
    name: [
      r.pick(['Haus', 'Stift', 'Pflegeteam']),
      r.pick(['Lindenhöhe', 'Am Mühlbach', 'Sonnenwinkel', 'Eichgrund']),
    ].join(' '),
    kind: r.pick(kinds),
    town: r.pick(['Oberrüden', 'Kleinwehrda', 'Bad Elmau', 'Störfelde']),
  }));
  const form = (ticked) => `<h1>Pflegeangebote finden</h1><form action="/treffer"><fieldset><legend>Art</legend>
    ${kinds
      .map((kind, i) => {
        const on = ticked.includes(kind) ? ' checked' : '';
        return `<label><input type="checkbox" name="art[]" value="${i + 1}"${on}> ${kind}</label>`;
      })
      .join('')}</fieldset><button>Suchen</button></form>`;
  const item = (e) => `<li class="treffer"><h3>${h.link(e.key, e.name)}</h3><span class="art">${e.kind}</span>
    <p class="ort">${e.town}</p><p class="nr">Kennung: ${e.key}</p></li>`;
  return {
    look: {
      lang: 'de',
      name: 'Landkreis Rüdental',
      nav: ['Bürgerservice', 'Politik'],
      footer: ['Impressum', 'Datenschutz'],
    },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': () => form([]),
      '/treffer': (q, { url }) => {
        const sent = new URLSearchParams(url.split('?')[1]);
        const ticked = sent.getAll('art[]').map((n) => kinds[n - 1]);
        if (ticked.length === 0 && !h.plain)
          return `${form([])}<p class="fehler">Bitte mindestens eine Art wählen.</p>`;
        const hits = all.filter((e) => ticked.length === 0 || ticked.includes(e.kind));
        const p = h.paged(hits, { page: q.seite }, { path: '', size: 15 });
        sent.set('seite', p.page + 1);
        const next = p.page < p.pages ? `<a href="/treffer?${h.esc(sent)}">weiter</a>` : '';
        return `${form(ticked)}<h2>${hits.length} Treffer</h2><ul>${p.items.map(item).join('')}</ul>
          <p>Seite ${p.page} von ${p.pages} ${next}</p>`;
      },
    },
  };
};
