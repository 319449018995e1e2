// A Hungarian list of protected trees is drawn from JSON in UTF-8, which the server sends as plain text in
// ISO-8859-2. The page's fetch reads it as UTF-8 regardless, so the accents look right. The user expects them right.
export default (h) => {
  const r = h.random(1505);
  const trees = h.times(93, () => ({
    azonosito: `VF${r.serial()}`,
    faj: r.pick(['Kocsányos tölgy', 'Fehér fűz', 'Magas kőris', 'Kislevelű hárs']),
    hely: r.pick(['Őzvölgy', 'Fűzrétpuszta', 'Sárgödör', 'Körtéshát']),
  }));
  const app = `<h1>Védett fák</h1><p id="darab"></p><div id="fak"></div><button id="tovabb">További fák</button>
<script type="module">
const [darab, fak, tovabb] = ['darab', 'fak', 'tovabb'].map((id) => document.getElementById(id));
async function betolt() {
  const valasz = await fetch('/adat.php?start=' + fak.children.length);
  const { osszes, adatok } = await valasz.json();
  darab.textContent = osszes + ' találat';
  fak.innerHTML += adatok.map((fa) =>
    '<article><h3>' + fa.faj + '</h3><p>' + fa.azonosito + '</p><address>' + fa.hely + '</address></article>').join('');
  tovabb.hidden = fak.children.length >= osszes;
}
tovabb.addEventListener('click', betolt);
betolt();
</script>`;
  return {
    look: { lang: 'hu', name: 'Őzvölgyi Tájvédelmi Iroda', nav: ['Területek', 'Túrák'], footer: ['Elérhetőség'] },
    records: trees.map((tree) => ({ key: tree.azonosito, values: { species: tree.faj, place: tree.hely } })),
    routes: {
      '/': () => app,
      '/adat.php': (q) =>
        h.json(
          { osszes: trees.length, adatok: trees.slice(Number(q.start) || 0).slice(0, 20) },
          `text/plain; charset=${h.plain ? 'utf-8' : 'ISO-8859-2'}`,
        ),
    },
  };
};
