import type { Words } from './match.ts';

/** What a button that lengthens a list says, where it names no results. On a plain link it would mean "read more". */
export const BARE_MORE: Words = {
  en: String.raw`(?:(?:load|show|view|see|fetch) )?(?:\d+ )?more(?: \p{L}+)?(?: \(.*)?`,
  de: String.raw`(?:mehr|weitere)(?: \p{L}+)?(?: anzeigen| laden)?`,
  fr: String.raw`(?:(?:en )?voir|afficher|charger) (?:plus|davantage)(?: de \p{L}+)?`,
  es: '(?:ver|veja) m[áa]i?s',
  it: '(?:mostra|vedi|carica) (?:di più|altr[io])',
  nl: '(?:toon|laad) meer|meer tonen|visa (?:fler|mer)|vis flere|näytä lisää',
  ru: 'ещ[её]|показати ще',
  cjk: '(?:查看|显示|顯示)?更多|もっと見る|さらに(?:表示|読み込む)',
};

export const FILTER: Words = {
  en: 'filter(?:s|ing)?',
  western: 'filtern|filtre[rs]?|filtr(?:ar?|os?|i)',
  eastern: 'фильтр|筛选|絞り込[みむ]|필터',
};

/** How a page begins to say that results are on their way. */
export const WORKING: Words = {
  en: 'loading|searching|processing|fetching|preparing search|please wait',
  de: 'wird geladen|lade|lädt|suche läuft|bitte warten',
  fr: 'chargement|recherche en cours|veuillez patienter',
  es: 'cargando|buscando|procesando|carregando|pesquisando',
  it: 'caricamento|ricerca in corso',
  nl: 'laden|bezig met|laddar|indlæser|laster|ladataan',
  pl: 'ładowanie|wyszukiwanie trwa|načítání|yükleniyor',
  ru: 'загрузка|ид[её]т поиск|завантаження',
  cjk: '加载中|載入中|正在搜索|読み込み中|検索中|로딩 ?중|검색 ?중',
};
