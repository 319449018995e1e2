// A Turkish list of pharmacies is drawn by script, with a filter box outside any form and a button that appends more.
// The one real form, in the top bar, searches the chamber's announcements. The user expects the pharmacies.
export default (h) => {
  const r = h.random(1402);
  const shops = h.times(118, () => ({
    sicil: `EC${r.serial()}`,
    ad: `${r.pick(['Yeni', 'Mavi', 'Güzel', 'Büyük'])} ${r.pick(['Çınar', 'Pınar', 'Lale', 'Umut', 'Defne'])} Eczanesi`,
    mahalle: r.pick(['Söğütlüyazı', 'Ilgınova', 'Kavakdüzü', 'Erikbaşı']),
  }));
  const posts = ['Ocak', 'Mart', 'Mayıs', 'Eylül', 'Kasım'].flatMap((month) =>
    ['eğitim programı', 'kurul toplantısı', 'aidat duyurusu'].map((what) => `${month} ${what}`),
  );
  const bar = `<div class="ust-bar"><form action="/ara"><input name="s" placeholder="Sitede ara...">
<button>Ara</button></form></div>`;
  const app = `<h1>Kayıtlı eczaneler</h1><div class="suzgec"><input id="ad" placeholder="Eczane adı">
<button type="button" id="listele">Listele</button></div><p id="sayi"></p><ul id="liste"></ul>
<button type="button" id="daha">Daha fazla göster</button>
<script>
const [ad, listele, sayi, liste, daha] = ['#ad', '#listele', '#sayi', '#liste', '#daha']
  .map((selector) => document.querySelector(selector));
let sayfa = 0;
let aranan = '';
function getir() {
  const body = JSON.stringify({ ad: aranan, sayfa: ++sayfa });
  fetch('/servis/eczaneler', { method: 'POST', headers: { 'Content-Type': 'application/json' }, body })
    .then((yanit) => yanit.json()).then((veri) => {
      for (const e of veri.kayitlar) liste.insertAdjacentHTML('beforeend',
        '<li><b>' + e.ad + '</b> <span>' + e.sicil + '</span> <i>' + e.mahalle + '</i></li>');
      sayi.textContent = 'Toplam ' + veri.toplam + ' kayıt';
      daha.hidden = liste.children.length >= veri.toplam;
    });
}
listele.addEventListener('click', () => { sayfa = 0; aranan = ad.value; liste.replaceChildren(); getir(); });
daha.addEventListener('click', getir);
getir();
</script>`;
  return {
    look: {
      lang: 'tr',
      name: 'Ilgınova Eczacı Odası',
      nav: ['Kurumsal', 'Duyurular', 'Mevzuat'],
      footer: ['Gizlilik', 'İletişim'],
      header: h.plain ? '' : bar,
    },
    start: '/eczaneler',
    records: shops.map((shop) => ({ key: shop.sicil, values: { name: shop.ad, quarter: shop.mahalle } })),
    routes: {
      '/': () => '<h1>Hoş geldiniz</h1><a href="/eczaneler">Kayıtlı eczaneler</a>',
      '/eczaneler': () => app,
      '/servis/eczaneler': (_, { body }) => {
        let asked;
        try {
          asked = JSON.parse(body) ?? {};
        } catch {
          return { status: 400, body: 'Geçersiz istek' };
        }
        const found = shops.filter((shop) => h.has(shop.ad, String(asked.ad ?? '')));
        const end = Math.max(1, Number(asked.sayfa) || 1) * 15;
        return h.json({ toplam: found.length, kayitlar: found.slice(end - 15, end) });
      },
      '/ara': (q) =>
        `<h1>Arama sonuçları</h1>${posts
          .filter((title) => h.has(title, q.s))
          .map(
            (title) =>
              `<div class="yazi"><a href="/duyuru?no=${posts.indexOf(title)}">${title}</a><p>Üyelerimize duyurulur.</p></div>`,
          )
          .join('')}`,
      '/duyuru': (q) => `<h1>${posts[q.no] ?? 'Duyuru'}</h1><p>Üyelerimize duyurulur.</p>`,
    },
  };
};
