import type { Words } from './match.ts';

/** Captions of links and buttons that do something with a record, or lead away from it. They are not its data. */
export const RECORD_ACTIONS: Words = {
  en: `(?:add|save) to [a-z ]{2,20}|(?:buy|shop|book|order|apply) now|(?:find |more )?similar(?: [a-z]+)?|more like this|\
(?:un)?select|copy|clone|duplicate|change|cached|translate|share|like|follow|compare|print|report|hide|flag|bookmark|\
quick (?:view|look|edit)|preview|actions?|operations|options|manage`,
  de: 'kopieren|auswählen|teilen|merken|drucken|aktion(?:en)?',
  fr: 'copier|sélectionner|partager|imprimer|éditer',
  es: 'copiar|seleccionar|compartir|imprimir|acciones|ações|azioni',
  ru: 'копировать|выбрать|поделиться|действия',
  zh: '操作|复制|分享',
};

/** Captions of links that open the record itself. */
export const OPEN_RECORD: Words = {
  en: '(?:view|show|see|open|read|more|full|learn)(?: (?:more|details?|record|info|item|text))?|details?|info',
  de: 'anzeigen|ansehen|mehr|weiterlesen',
  fr: 'voir|détails?|afficher|consulter|lire la suite',
  es: 'ver(?: más| mais)?|detalles?|detalhes|dettagli',
  nl: 'bekijk(?:en)?|meer|visa|szczegóły',
  ru: 'подробнее|просмотр|открыть',
  zh: '查看|详情|詳細|상세',
};

/** Those of them that may also reopen a case, mark a letter as read or pay by card. */
export const OPEN_OR_CHANGE: Words = {
  all: 'open|read|full|visa|открыть',
};

/** What such a caption may go on with: "View the record". */
export const THE_RECORD: Words = {
  en: '(?:the )?(?:record|entry|profile|case|licen[cs]e|permit)',
  other: '(?:la |le |les |el )?(?:fiche|ficha|détails?|detalles?)|eintrag|scheda|visualizza|visualizar|pokaż|zobrazit',
};

/** The caption of a grid's command that shows one row's record. On a form of its own it may make a choice. */
export const SELECT_RECORD: Words = {
  en: 'select',
  other: 'auswählen|sélectionner|seleccionar|selecionar|seleziona|selecteren|выбрать',
};

/** The first cell of a row that sums up a table. */
export const SUM: Words = {
  en: '(?:grand |sub-?|page )?totals?|sum',
  de: '(?:zwischen)?summe|gesamt|insgesamt',
  fr: 'sous-total|total général',
  it: 'totale|totaal|razem|toplam',
  ru: 'итого|всего',
  zh: '合计|总计|合計|합계',
};

/** What marks an advertisement, or heads a block of them. */
export const ADVERTISEMENT: Words = {
  en: 'ads?(?: (?:related to|by|for) .*)?|advertisements?|(?:sponsored|promoted|paid)(?: [a-z]+){0,2}',
  western:
    'anzeige|werbung|gesponsert|annonces?|publicité|sponsorisée?s?|anuncios?|publicidad|patrocinados?|advertentie',
  eastern: 'реклама|广告|廣告|広告|광고|스폰서.*',
};

/** A cell that stands for the one above it. Marks that are no words are known in any language. */
export const DITTO: Words = {
  en: String.raw`ditto|do\.|(?:same )?as above`,
  western: String.raw`idem|ídem|[ií]d\.|dito|dto\.|desgl\.|j\.?w\.|tamtéž`,
  ru: 'то же|там же',
  eastern: '同上|同右|同前|仝|상동',
};

/** What makes a date that of the page, and not of the records under it. */
export const PAGE_DATE: Words = {
  en: 'updated?|modified|reviewed|generated|printed|today|as (?:of|at)|current|copyright',
  de: 'stand|aktualisiert|geändert',
  fr: 'mise? à jour|modifiée?',
  southern: 'actualizad[oa]|actualización|atualizad[oa]|aggiornat[oa]|aggiornamento',
  other: 'bijgewerkt|aktualizacja|обновлено|更新|現在|截至|기준',
};

/** What heads the key to a list's colours and signs. */
export const LEGEND: Words = {
  en: 'key|legend|colou?r cod(?:es?|ing)|shad(?:ed|ing)|highlighted',
  de: 'legende|zeichenerklärung|farben',
  fr: 'légende',
  es: 'leyenda|legenda|clave',
  north: 'teckenförklaring|tegnforklaring|signaturforklaring|selite',
  east: 'vysvětlivky|oznaczenia|jelmagyarázat|легенда|обозначения',
  asian: '凡例|图例|圖例|범례',
};

/** What stands between a work and its maker, or an act and who did it. */
export const BY: Words = {
  en: 'by',
  de: 'von',
  fr: 'par',
  es: 'por',
  it: 'di',
  nl: 'door',
  north: 'av|af',
  east: 'przez|od',
};
