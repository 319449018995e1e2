import type { Words } from './match.ts';

/** What a site calls a database, or the things that registers hold. */
export const REGISTER: Words = {
  en: `registers?|regist(?:ry|ries)|databases?|director(?:y|ies)|catalog(?:ue)?s?|records|datasets?|open data|inventory|\
licen[cs](?:es|ees|ing)|permits?|inspections|filings|decisions|contracts|transparency|disclosures?`,
  de: '[a-zäöü]{0,24}(?:register|verzeichnis(?:se)?|datenbank(?:en)?|katalog|kataster|liste)|genehmigungen|offene daten',
  fr: 'registres?|annuaires?|répertoires?|base de données|données|autorisations|délibérations',
  es: 'registros?|directorio|censo|padrón|cat[aá]logo|base de da[dt]os|da[dt]os ab[i]?ertos|licencias|transpar[eê]ncia|cadastros',
  it: 'registri|alb[oi]|elen(?:co|chi)|banca dati|trasparen[a-z]{2}|vergunningen|databank|rekisteri[a-zä]{0,3}',
  pl: 'rejestry?|ewidencj[ae]|wykazy?|rejstřík|registr|seznam|nyilvántartás|sicil',
  ru: 'реестры?|реєстри?|база данных|каталог|перечень|открытые данные|μητρώο',
  ar: '(?:ال)?سجل(?:ات)?|(?:ال)?دليل|מאגר',
  zh: '名录|名錄|名单|名單|名冊|数据库|資料庫|公示|公开|公開|许可|許可',
  ja: '名簿|台帳|一覧|データベース|オープンデータ',
  ko: '명부|대장|현황|정보공개|데이터',
};

/** What a site publishes from day to day, which is a list but seldom the one that is wanted. */
export const NEWS: Words = {
  en: 'news(?:room)?|blog|press(?: releases?)?|stories|events|what.s on|announcements',
  de: 'aktuelles|nachrichten|neuigkeiten|presse(?:mitteilungen)?|veranstaltungen',
  fr: 'actualit[ée]s?|communiqués|agenda',
  es: 'not[ií]cias|actualidad|prensa|eventos|notizie|nieuws|nyheter|uutiset',
  pl: 'aktualno[sś]ci|aktuality|hírek|haberler|berita',
  ru: 'новости|новини|νέα|(?:ال)?أخبار|חדשות',
  zh: '新闻|新聞|最新消息|动态',
  ja: 'ニュース|お知らせ|新着',
  ko: '뉴스|소식|공지사항|보도자료',
};

/** The caption of a link that gives a list as a file. */
export const EXPORT: Words = {
  en: 'export|download',
  other: `exportieren|herunterladen|exporter|télécharger|exportar|descargar|baixar|esporta|scarica|exporteren|downloaden|\
eksport(?:uj)?|pobierz|экспорт|скачать|выгрузить|导出|匯出|下载|下載|エクスポート|ダウンロード|내려받기|다운로드`,
};

/** "Register" where it can only be the noun. */
export const REGISTER_TITLE: Words = {
  en: 'register of|(?:the|public|national|official|central) register',
  other: 'register (?:der|van|över|over)',
};
