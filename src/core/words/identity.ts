import type { Words } from './match.ts';

/** Names of columns that hold a record's own number, which may happen to count 1, 2, 3 like a rank. */
export const IDENTIFIER_NAMES: Words = {
  en: 'id|key|code|ref|reference|number|case|serial|pk',
  de: 'nummer|kennung|aktenzeichen',
  es: 'número|código|expediente',
  fr: 'numéro|identifiant|référence',
  it: 'numero|codice',
  ru: 'номер|код',
  ja: '番号',
  zh: '编号|編號',
};

/** Names of columns that say how well a record matches the query. */
export const SCORE_NAMES: Words = {
  en: 'score|relevance|relevancy|rank|match|weight',
  de: 'relevanz',
  es: 'relevancia',
  fr: 'pertinence',
  it: 'rilevanza',
  pt: 'relevância',
  ru: 'релевантность',
  ja: 'スコア|関連度',
  zh: '相关度|相關度',
};

/** Names of columns that count visits, and so move while a harvest runs. */
export const VISIT_COUNT_NAMES: Words = {
  en: 'views|hits|visits|downloads|clicks',
  de: 'aufrufe|zugriffe',
  es: 'visitas|descargas',
  fr: 'vues|visites|téléchargements',
  pt: 'visualizações|acessos',
  ru: 'просмотры|просмотров',
  ja: '閲覧数',
  zh: '浏览|点击',
};

/** A time told from now, which the clock alone changes. */
export const TIME_FROM_NOW: Words = {
  en: 'ago|just now',
  de: String.raw`vor (?:\d+|einer|einem)`,
  es: String.raw`hace (?:\d+|una?)`,
  fr: 'il y a',
  it: '(?:secondi|minuti|ore|giorni) fa',
  nl: 'geleden',
  pt: String.raw`há \d+|atrás`,
  ru: 'назад',
  ja: '(?:秒|分|時間|日)前',
  zh: '(?:分钟|小时|天)前',
};
