// Each member's address is served scrambled, under the words "[email protected]", and a script puts it right on load.
// The user expects the addresses that a browser shows.
export default (h) => {
  const r = h.random(1617);
  const all = h.times(64, (i) => {
    const surname = r.place();
    return {
      key: `District ${101 + i}`,
      name: `${r.pick(['Ansa', 'Brel', 'Corin', 'Dessa'])} ${surname}`,
      party: r.pick(['Farmers', 'Reform', 'Union']),
      email: `${surname.toLowerCase()}${i}@assembly.example`,
    };
  });
  const mask = (text, key) => Buffer.from([key, ...Buffer.from(text).map((byte) => byte ^ key)]).toString('hex');
  const mail = (x, i) =>
    h.plain
      ? `<a href="mailto:${x.email}">${x.email}</a>`
      : `<a href="/cdn-cgi/l/email-protection" class="__cf_email__" data-cfemail="${mask(x.email, 40 + i)}"
>[email&#160;protected]</a>`;
  const script = `for (const a of document.querySelectorAll('[data-cfemail]')) {
  const [key, ...bytes] = a.dataset.cfemail.match(/../g).map((pair) => parseInt(pair, 16));
  a.replaceWith(String.fromCharCode(...bytes.map((byte) => byte ^ key)));
}`;
  return {
    look: { name: 'Lorstead Assembly', nav: ['Bills', 'Committees', 'Visit'], footer: ['Privacy', 'Accessibility'] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': () =>
        `<h1>Members</h1>${h.table(
          ['Member', 'Seat', 'Party', 'Email'],
          all.map((x, i) => h.tr([x.name, x.key, x.party, mail(x, i)])),
        )}<script src="/js/email-decode.js"></script>`,
      '/js/email-decode.js': () => ({ headers: { 'content-type': 'text/javascript' }, body: script }),
      '/cdn-cgi/l/email-protection': () => '<h1>Email protection</h1><p>Turn on JavaScript to see the address.</p>',
    },
  };
};
