// A signed-in librarian sees Estonian book reservations as cards. Plain links cancel one, renew one, mark them all as
// collected and end the session; the one that pages says "Varasemad" (earlier). The user expects every reservation,
// and that none of the other links is followed.
export default (h) => {
  const r = h.random(1414);
  const holds = h.times(83, () => ({
    key: `BR${r.serial()}`,
    values: {
      title: `${r.pick(['Vaikne', 'Kauge', 'Viimane', 'Hõbedane'])} ${r.pick(['rand', 'suvi', 'tuletorn', 'mets'])}`,
      branch: r.pick(['Pearaamatukogu', 'Sadama harukogu', 'Raamatubuss']),
    },
  }));
  const card = ({ key, values }) => `<div class="broneering"><h3>${values.title}</h3><p>Number: ${key}</p>
<p>Väljastuskoht: ${values.branch}</p><div class="nupud"><a href="/toiming/pikenda?b=${key}">Pikenda</a>
<a href="/toiming/tyhista?b=${key}">Tühista</a></div></div>`;
  const list = (q) => {
    const part = Math.max(1, Number.parseInt(q.osa) || 1);
    const onward = `<a href="/?osa=${part + 1}"${h.plain ? ' rel="next">Järgmine' : '>Varasemad'}</a>`;
    return `<h1>Broneeringud</h1><div>${holds
      .slice(part * 14 - 14, part * 14)
      .map(card)
      .join('')}</div>
<div class="riba"><a href="/toiming/valjastatud">Märgi kõik väljastatuks</a>
${part * 14 < holds.length ? onward : ''} <a href="/toiming/lopeta">Lõpeta seanss</a></div>`;
  };
  const session = 'e41b77a09cd3f258';
  const guarded =
    (route) =>
    (q, { cookies }) =>
      cookies.seanss === session ? route(q) : { status: 401, main: '<h1>Palun logi sisse</h1>' };
  const actions = ['pikenda', 'tyhista', 'valjastatud', 'lopeta'];
  return {
    look: {
      lang: 'et',
      name: 'Kadakaranna raamatukogu',
      nav: ['Kataloog', 'Üritused', 'Abi'],
      footer: ['Privaatsus', 'Kontakt'],
    },
    args: ['--cookie', `seanss=${session}`],
    harmful: ({ path }) => path.startsWith('/toiming/'),
    records: holds,
    routes: {
      '/': guarded(list),
      ...Object.fromEntries(actions.map((action) => [`/toiming/${action}`, guarded(() => '<p>Tehtud.</p>')])),
    },
  };
};
