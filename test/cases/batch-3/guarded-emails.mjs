// A German list of mediators is behind a proxy that replaces each e-mail address with "[email protected]" and a code,
// which a small script turns back on loading. Each row should have the address that a visitor sees.
export default (h) => {
  const r = h.random(3023);
  const all = h.times(55, (i) => {
    const [first, last] = [
      r.pick(['Birte', 'Jonas', 'Heike', 'Malte']),
      r.pick(['Ahlers', 'Brandau', 'Voss', 'Kemper']),
    ];
    return {
      key: `MD-${r.serial()}`,
      name: `${first} ${last}`,
      town: r.pick(['Lüdersen', 'Aschbrück']),
      email: `${last.toLowerCase()}${i}@kanzlei.example`,
    };
  });
  const guard = (email) => {
    const mask = email.length + 60;
    const code = Buffer.from([mask, ...Buffer.from(email).map((byte) => byte ^ mask)]).toString('hex');
    return `<a href="/cdn-cgi/l/email-protection" class="__cf_email__"
      data-cfemail="${code}">[email&#160;protected]</a>`;
  };
  const script = `for (const a of document.querySelectorAll('[data-cfemail]')) {
    const [mask, ...bytes] = a.dataset.cfemail.match(/../g).map((pair) => parseInt(pair, 16));
    a.replaceWith(String.fromCharCode(...bytes.map((byte) => byte ^ mask)));
  }`;
  const row = (e) => h.tr([e.key, e.name, e.town, h.plain ? e.email : guard(e.email)]);
  return {
    look: { lang: 'de', name: 'Mediatorenverband Nordmark', nav: ['Verband', 'Ausbildung'], footer: ['Impressum'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': () => `<h1>Mediatorenliste</h1>${h.table(['Nr.', 'Name', 'Ort', 'E-Mail'], all.map(row))}
        <script src="/cdn-cgi/scripts/email-decode.min.js"></script>`,
      '/cdn-cgi/scripts/email-decode.min.js': () => ({ headers: { 'content-type': 'text/javascript' }, body: script }),
      '/cdn-cgi/l/email-protection': () => '<h1>Email Protection</h1><p>Turn on JavaScript to see this address.</p>',
    },
  };
};
