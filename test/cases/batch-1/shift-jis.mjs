// A Japanese list of builders is in Shift_JIS, named only by a meta tag as "x-sjis". Names use the Windows additions
// (㈱, 髙, 﨑) and half-width kana. Every builder should be a row, with the text that a browser shows.
export default (h) => {
  const r = h.random(1021);
  const decoder = new TextDecoder('shift_jis');
  const codes = new Map(h.times(94, (i) => [0xa1 + i]).map((bytes) => [decoder.decode(Uint8Array.from(bytes)), bytes]));
  for (let code = 0x8140; code <= 0xfc4b; code++) {
    const bytes = [code >> 8, code & 255];
    codes.set(decoder.decode(Uint8Array.from(bytes)), bytes);
  }
  const encode = (text) => Buffer.from([...text].flatMap((c) => (c < '\x7f' ? c.charCodeAt(0) : codes.get(c))));
  const names = [
    ['髙橋', 'ﾀｶﾊｼ'],
    ['山﨑', 'ﾔﾏｻﾞｷ'],
    ['能登', 'ﾉﾄ'],
    ['十和田', 'ﾄﾜﾀﾞ'],
    ['青葉', 'ｱｵﾊﾞ'],
  ];
  const all = h.times(72, () => {
    const [name, kana] = r.pick(names);
    return {
      key: `K-${r.serial()}`,
      name: `㈱${name}${r.pick(['建設', '工務店', '土木'])}`,
      kana,
      town: `${r.pick(['北浜', '表町', '桜台'])}${r.int(1, 9)}丁目`,
    };
  });
  const meta = `<meta http-equiv="Content-Type" content="text/html; charset=${h.plain ? 'utf-8' : 'x-sjis'}">`;
  return {
    look: { lang: 'ja', name: '青浜県 建設業課', nav: [], footer: [] },
    records: all.map(({ key, ...values }) => ({ key, values })),
    routes: {
      '/': (q) => {
        const p = h.paged(all, q, { path: '/', size: 30, previous: '前へ', next: '次へ' });
        const rows = p.items.map((e) => h.tr(Object.values(e)));
        const page = `<html lang="ja"><head>${meta}<title>建設業者名簿</title></head><body><h2>建設業者名簿</h2>
          <p>全${all.length}件</p>${h.table(['許可番号', '商号', 'フリガナ', '所在地'], rows, ' border="1"')}
          ${p.pager}</body></html>`;
        return { headers: { 'content-type': 'text/html' }, body: h.plain ? page : encode(page) };
      },
    },
  };
};
