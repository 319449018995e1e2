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
