import type { Handler } from './server.ts';

/** The words and habits of one made-up authority's site. */
export interface Town {
  lang: string;
  name: string;
  /** The main menu. The first is the news, and the register is below the fourth. */
  sections: string[];
  /** Pages of advice are named by pairs of these. */
  topics: string[];
  /** The captions of the links that lead from that section to the register, which is the last. */
  trail: string[];
  columns: string[];
  search: string;
  next: string;
  /** A sentence for articles and advice. */
  prose: string;
  /** `folders` has readable paths and HTML5 landmarks. `numbers` has one script for all pages, and nameless tables. */
  style: 'folders' | 'numbers';
  /** `list` is a paged table, `form` shows nothing until it is posted, and `cards` has a filter and an export. */
  register: 'list' | 'form' | 'cards' | 'script';
}

const split = (text: string) => text.split('|');

export const TOWNS: Town[] = [
  {
    lang: 'en',
    name: 'Harwick District Council',
    sections: split('News|Bins|Housing|Business|Leisure|Roads|Your council'),
    topics: split('Parking|Grants|Trees|Noise|Schools|Markets|Advice|Charges'),
    trail: split('Licensing|Register of taxi drivers'),
    columns: split('Badge|Driver|Ward|Expires'),
    search: 'Search',
    next: 'Next',
    prose: 'Residents are invited to share their views at a meeting in the town hall',
    style: 'folders',
    register: 'list',
  },
  {
    lang: 'de',
    name: 'Landkreis Oberau',
    sections: split('Aktuelles|Familie|Verkehr|Umwelt|Kultur|Politik'),
    topics: split('Abfall|Schulen|Wasser|Beratung|Gebühren|Vereine|Förderung|Wald'),
    trail: split('Naturschutz|Naturdenkmale'),
    columns: split('Kennung|Bezeichnung|Gemeinde|Seit'),
    search: 'Suchen',
    next: 'Weiter',
    prose: 'Der Kreistag hat in seiner letzten Sitzung über die weiteren Schritte beraten',
    style: 'numbers',
    register: 'form',
  },
  {
    lang: 'fr',
    name: 'Ville de Montserin',
    sections: split('Actualités|Enfance|Mobilité|Urbanisme|Sports|Mairie'),
    topics: split('Stationnement|Aides|Écoles|Travaux|Marchés|Tarifs|Jardins|Santé'),
    trail: split('Construire|Autorisations délivrées'),
    columns: split('Dossier|Demandeur|Quartier|Date'),
    search: 'Rechercher',
    next: 'Suivant',
    prose: 'Les habitants sont invités à une réunion publique dans la salle des fêtes',
    style: 'folders',
    register: 'cards',
  },
  {
    lang: 'ja',
    name: '青葉野市',
    sections: split('お知らせ|くらし|子育て|事業者|観光|市政'),
    topics: split('ごみ|税金|健康|防災|公園|相談|補助|交通'),
    trail: split('食品衛生|営業許可施設一覧'),
    columns: split('許可番号|屋号|地区|許可日'),
    search: '検索',
    next: '次へ',
    prose: '市民の皆さまを対象とした説明会を市役所の大会議室で開催します',
    style: 'numbers',
    register: 'script',
  },
  {
    // Dredge knows no word of Welsh.
    lang: 'cy',
    name: 'Cyngor Bro Eithin',
    sections: split('Newyddion|Tai|Ysgolion|Busnes|Hamdden|Ffyrdd'),
    topics: split('Parcio|Grantiau|Coed|Sbwriel|Iechyd|Cyngor|Taliadau|Llyfrau'),
    trail: split('Trwyddedu|Cofrestr safleoedd'),
    columns: split('Rhif|Enw|Ardal|Dyddiad'),
    search: 'Chwilio',
    next: 'Nesaf',
    prose: 'Gwahoddir trigolion i rannu eu barn mewn cyfarfod yn neuadd y dref',
    style: 'folders',
    register: 'list',
  },
];

export const REGISTER_SIZE = 240;

const times = <Item>(count: number, make: (index: number) => Item) =>
  Array.from({ length: count }, (_, index) => make(index));
const day = (index: number) => `2025-${String(1 + (index % 12)).padStart(2, '0')}-${10 + (index % 17)}`;
const person = (index: number) =>
  `${split('Ada|Bruno|Carys|Dai|Elif|Finn|Greta')[index % 7]} ${split('Holt|Imai|Jost|Kerr|Lund')[index % 5]}`;
const table = (head: string[], rows: string[][]) =>
  `<table><tr><th>${head.join('<th>')}${rows.map((row) => `<tr><td>${row.join('<td>')}`).join('')}</table>`;

/** A site with menus, news, advice, a site search, smaller lists and links that change things. `advice` is pages a section. */
export function townSite(town: Town, advice = 8): { handler: Handler; registerPath: string } {
  const { sections, topics, trail, columns, prose, style } = town;
  const isModern = style === 'folders';
  const pages = new Map<string, (params: URLSearchParams) => string>();
  let made = 0;
  const pathFor = (parent: string, title: string) =>
    isModern ? `${parent}/${encodeURIComponent(title.toLowerCase().replaceAll(' ', '-'))}` : `/index.php?id=${++made}`;
  const add = (parent: string, title: string, body: (params: URLSearchParams, path: string) => string) => {
    const path = pathFor(parent, title);
    pages.set(path, (params) => `<h1>${title}</h1>${body(params, path)}`);
    return { path, title };
  };
  const link = ({ path, title }: { path: string; title: string }) => `<a href="${path}">${title}</a>`;
  const cards = (items: { path: string; title: string }[]) =>
    `<ul>${items.map((item) => `<li><h3>${link(item)}</h3><p>${prose}.</p>`).join('')}</ul>`;
  const opening = (path: string, method = 'get') =>
    `<form method=${method} action="${path}">${isModern ? '' : `<input type=hidden name=id value=${path.split('=')[1]}>`}`;
  const pager = (path: string, params: URLSearchParams) =>
    `<p><a rel=next href="${path}${isModern ? '?' : '&'}page=${Number(params.get('page') ?? 1) + 1}">${town.next}</a>`;
  const topic = (index: number) => `${topics[index % 8]} ${topics[(Math.floor(index / 8) + index + 1) % 8]}`;
  const text = () => times(3, () => `<p>${prose}.`).join('');

  const articles = times(40, (index) => add('/2025', `${topic(index)}: ${prose.slice(0, 30)}`, text));
  const teasers = (from: number, count: number) =>
    articles
      .slice(from, from + count)
      .map(
        (item, index) =>
          `<div class=item><h3>${link(item)}</h3><time>${day(from + index)}</time><p>${prose}.</p></div>`,
      )
      .join('');
  const siteSearch = add(
    '',
    town.search,
    (_params, path) => `${opening(path)}<input name=q><button>${town.search}</button></form>`,
  );

  const records = times(REGISTER_SIZE, (index) => [
    `R-${4100 + index * 7}`,
    person(index),
    topics[index % 5]!,
    day(index),
  ]);
  const addRegister = (parent: string) =>
    add(parent, trail.at(-1)!, (params, path) => {
      const shown = records.slice((Number(params.get('page') ?? 1) - 1) * 20).slice(0, 20);
      const linked = shown.map(([key, ...rest]) => [
        `<a href="/item/${key}">${key}</a>`,
        ...rest,
        `<a href="/w/${key}">Gwylio</a>`,
      ]);
      const results = `<p>1 - 20 / ${REGISTER_SIZE}</p>${table([...columns, ''], linked)}${pager(path, params)}`;
      const boxes = columns
        .slice(1, 3)
        .map((label, index) => `<label>${label} <input name=f${index}></label>`)
        .join('');
      const form = (method: string) => `${opening(path, method)}${boxes}<button>${town.search}</button></form>`;
      if (town.register === 'list') return results;
      if (town.register === 'form') return form('post') + (params.has('f0') ? results : '');
      if (town.register === 'script')
        return `${boxes}${table(columns, [])}<script>fetch('/api/rows?page=' + 1)</script>`;
      const items = shown.map(
        (row) =>
          `<article>${row.map((value, index) => `<p><b>${columns[index]} :</b> <span>${value}</span>`).join('')}</article>`,
      );
      return `${form('get')}<a href="${path}?format=csv">Exporter</a><div>${items.join('')}</div>${pager(path, params)}`;
    });

  let registerPath = '';
  const menu = sections.map((title, place) => {
    if (place === 0)
      return add(
        '',
        title,
        (params, path) => teasers(((Number(params.get('page') ?? 1) - 1) % 4) * 10, 10) + pager(path, params),
      );
    const parent = pathFor('', title);
    const adviceUnder = (folder: string, count: number, from: number) =>
      times(count, (index) => add(folder, topic(from + index), text));
    const children = adviceUnder(parent, advice, place * 5);
    const staff = times(12, (index) => [person(index), topics[index % 8]!, `01632 9600${10 + index}`]);
    if (place === 1) children.push(add(parent, topics[7]!, () => table([columns[1]!, columns[2]!, 'Tel.'], staff)));
    if (place === 2) children.push(add(parent, topics[0]!, () => `<p><a href="/files/2024.csv">2024</a> ${prose}.`));
    if (place === 3) {
      const folder = pathFor(parent, trail[0]!);
      const register = addRegister(folder);
      const below = adviceUnder(folder, 5, 50);
      registerPath = register.path;
      children.splice(
        advice - 2,
        0,
        add(parent, trail[0]!, () => cards([...below, register])),
      );
    }
    return add('', title, () => cards(children));
  });

  const tempting = `<a href="/w/logout">×</a> <a href="/w/?action=tanysgrifio&list=3">✉</a> <a href="/w/?_wpnonce=a1">★</a>
    <a href="/w/a" data-method=post>♥</a> <a href="/moved">→</a> <a href="/private/area">⚿</a>`;
  const box = `${opening(siteSearch.path)}<input name=q><button>${town.search}</button></form>`;
  const signUp = '<form method=post action=/w/newsletter><input type=email name=email><button>OK</button></form>';
  const frame = (body: string) =>
    `<!doctype html><html lang=${town.lang}><title>${town.name}</title>${
      isModern
        ? `<header><a class=logo href=/>${town.name}</a>${box}<nav><ul>${menu.map((item) => `<li>${link(item)}`).join('')}</ul></nav></header>
          <main>${body}</main><aside>${teasers(0, 3)}</aside><footer>${signUp}${tempting} ${link(siteSearch)}</footer>`
        : `<table><tr><td><a href=/>${town.name}</a><br>${menu.map(link).join('<br>')}${box}${signUp}<td>${body}</table><p>${tempting}`
    }`;

  const handler: Handler = ({ url, params }) => {
    if (url.pathname === '/moved') return { status: 302, headers: { location: '/w/delete' } };
    if (url.pathname === '/') return frame(`<h1>${town.name}</h1>${cards(menu.slice(1))}${teasers(0, 6)}`);
    const page = pages.get(isModern ? url.pathname : `${url.pathname}?id=${params.get('id')}`);
    return page ? frame(page(params)) : { status: 404, body: frame('404') };
  };
  return { handler, registerPath };
}
