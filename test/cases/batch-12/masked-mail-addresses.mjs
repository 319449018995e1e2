// A directory of licensed agencies hides each e-mail address from robots: the markup holds a stand-in and a string of
// hex, which a small script turns into the address on load. The user expects the addresses that the browser shows.
export default (h) => {
  const r = h.random(1117);
  const all = h.times(74, () => {
    const place = r.place();
    return {
      key: `EA-${r.serial()}`,
      name: `${place} ${r.pick(['Staffing', 'Recruitment', 'Crewing'])}`,
      mail: `${r.pick(['office', 'hello', 'desk'])}@${place.toLowerCase()}.example`,
      mask: r.int(17, 250),
      phone: `555-01${r.int(10, 99)}`,
    };
  });
  const hex = ({ mail, mask }) => Buffer.from([mask, ...Buffer.from(mail).map((byte) => byte ^ mask)]).toString('hex');
  const mail = (a) =>
    h.plain
      ? `<a href="mailto:${a.mail}">${a.mail}</a>`
      : `<a href="/cdn-cgi/l/email-protection" class="__cf_email__" data-cfemail="${hex(a)}">[email&#160;protected]</a>`;
  const script = `for (const a of document.querySelectorAll('[data-cfemail]')) {
  const [mask, ...bytes] = a.dataset.cfemail.match(/../g).map((pair) => parseInt(pair, 16));
  a.replaceWith(String.fromCharCode(...bytes.map((byte) => byte ^ mask)));
}`;
  return {
    look: {
      name: 'Labour Hire Licensing Office',
      nav: ['Workers', 'Providers', 'Hosts'],
      footer: ['Privacy', 'Contact'],
    },
    records: all.map((a) => ({ key: a.key, values: { name: a.name, mail: a.mail, phone: a.phone } })),
    routes: {
      '/': (q) => {
        const p = h.paged(all, q, { path: '/', size: 25 });
        const rows = p.items.map((a) => h.tr([a.key, a.name, a.phone, mail(a)]));
        return `<h1>Licensed agencies</h1><p>${all.length} agencies hold a licence.</p><figure class="wp-block-table">
${h.table(['Licence', 'Agency', 'Telephone', 'E-mail'], rows, '')}</figure>${p.pager}
<script src="/cdn-cgi/scripts/email-decode.min.js"></script>`;
      },
      '/cdn-cgi/scripts/email-decode.min.js': () => ({ headers: { 'content-type': 'text/javascript' }, body: script }),
      '/cdn-cgi/l/email-protection': () => '<h1>Address hidden</h1><p>Turn on JavaScript to read it.</p>',
    },
  };
};
