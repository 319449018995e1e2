import type { Words } from './match.ts';

/** How a choice that leaves nothing out begins: "All courts", "Any". */
export const ALL: Words = {
  en: `all|any(?:thing|where|time)?|every(?:thing|where)|both|either|(?:show|search) all|unlimited|entire|\
no (?:preference|limit|filter|min|max|minimum|maximum)|(?:don.t|doesn.t) (?:care|matter)`,
  de: 'alles?|beliebig|egal|beide|gesamte?[rs]?|keine einschränkung',
  fr: 'tou(?:s|t|tes?)|indiff[ée]rent|peu importe',
  es: 'tod[oa]s?|cualquiera?|amb[oa]s|indiferente|qualquer|tudo',
  it: 'tutt[ieoa]|qualsiasi|entrambi',
  nl: 'geen voorkeur|alla|kaikki',
  pl: 'wszys[ct][a-z]{1,4}|dowoln[yae]|vše(?:chny)?|összes|toate|tümü|hepsi|semua|tất cả',
  ru: 'вс[её]|весь|люб(?:ой|ая|ое|ые)|не ?важно|[ву]сі|всички',
  el: 'όλ(?:α|ες|οι)',
  ar: 'الكل|جميع|همه|הכל|सभी|ทั้งหมด',
  zh: '全部|所有|不限',
  ja: 'すべて|全て|指定(?:なし|しない)',
  ko: '전체|모두',
};

/** How a choice begins that only asks the user to choose. */
export const CHOOSE: Words = {
  en: '(?:please )?(?:select|choose|pick)',
  de: '(?:bitte )?(?:aus)?wählen|keine auswahl',
  fr: '(?:veuillez )?(?:choisi(?:r|ssez)|s[ée]lectionne[rz])',
  es: 'selecc?ion(?:e|ar|a)|eli[jg][ae]|escolha',
  it: 'selezion(?:a|are)|scegli',
  nl: 'kies|selecteer|maak een keuze|välj|vælg|velg|valitse',
  pl: 'wybierz|vyberte|seçiniz|pilih',
  ru: 'выб(?:ерите|рать)|не выбрано|оберіть',
  el: 'επιλέξτε',
  ar: 'اختر|בחר',
  zh: '请选择|請選擇',
  ja: '選択して|未選択',
  ko: '선택',
};

/** How the label of a box begins when ticking it widens the search: "Include closed cases". */
export const WIDEN: Words = {
  en: 'includ(?:e|ing)|incl|also|(?:show|search) (?:all|also|hidden|inactive|archived|closed|expired)',
  other: 'auch|inkl(?:usive)?|inclu(?:re|ir|di)|y compris|también|inclusief|ook|uwzględnij|включая|包括',
};

/** Boxes of a search form that store the search or subscribe to it. */
export const KEEP_SEARCH: Words = {
  en: '(?:save|remember|store) (?:this |my |the |these )?(?:search|query|as)|query ?name|(?:e-?mail|alert|notify) me|subscribe',
  other:
    'suche speichern|(?:enregistrer|sauvegarder) (?:la|cette) recherche|guardar (?:la |esta )?búsqueda|сохранить (?:поиск|запрос)',
};

export const SORT: Words = {
  en: '[a-z]{0,8}sort[a-z]{0,9}|order ?(?:by|dir|way)|ordering|asc(?:ending)?|desc(?:ending)|relevanc[ey]|(?:newest|oldest) first',
  de: 'sortier[a-z]{1,6}|reihenfolge|(?:auf|ab)steigend|relevanz',
  fr: 'tri|trier|(?:dé)?croissant|pertinence',
  es: 'orden(?:ar|ado|ação|acion|ación)|ordem|(?:a|de)scendente|relev[aâ]ncia|classificar',
  it: 'ordina(?:mento)?|(?:de)?crescente|rilevanza',
  nl: 'sorteer|sorteren|volgorde|järjestys',
  pl: 'řazení|seřadit|sırala(?:ma)?|urutkan|sắp xếp',
  ru: '(?:от)?сортир[а-я]{3,7}|упорядочить|сортува[а-я]{2,4}|по (?:возрастанию|убыванию)',
  ar: 'ترتيب|מיון',
  zh: '排序|升序|降序',
  ja: '並び|並べ|ソート|表示順|昇順|降順',
  ko: '정렬',
};

/** How results are drawn. "Format" alone is left out: in catalogues it tells books from films. */
export const DISPLAY: Words = {
  en: `(?:display|output|results?|view) ?(?:format|mode|style|type|as)|layout|output|columns|cols|group ?by|highlight[a-z]*|verbose|\
show (?:details|summar(?:y|ies)|abstracts?|thumbnails|images|descriptions?)|new window`,
  de: 'ansicht|darstellung|(?:anzeige|ausgabe)format',
  fr: 'affichage|présentation',
  es: 'visualizaci[oó]n|visualiza[cç][aã]o|visualizzazione|weergave',
  ru: 'формат вывода|отображение',
  zh: '显示(?:方式|格式)|顯示(?:方式|格式)',
  ja: '表示(?:形式|方法)|出力形式',
  ko: '보기 ?방식|출력 ?형식',
};

/** The options of such a control. */
export const DISPLAY_CHOICE: Words = {
  en: 'list|grid|table|gallery|tiles|brief|short|long|full|compact|detailed|verbose|classic|summary|normal|standard|html|csv|xml|json|rss',
};

/** The options of a control that says how another is compared. */
export const OPERATOR: Words = {
  en: `and|or|not|like|regexp?|equals?|is(?: not| exactly)?|contains?|(?:starts?|begins?|ends?|starting|beginning) with|\
exact(?:ly| match| phrase)?|phrase|(?:match(?:ing)? )?(?:all|any)(?: of)?(?: the| these)? (?:words?|terms?|keywords)|\
(?:greater|less) than|sounds like|boolean`,
  de: 'und|oder|nicht|enthält|beginnt mit|genau|exakt|alle (?:wörter|begriffe)',
  fr: 'et|ou|sauf|contient|commence par|expression exacte|tous les mots',
  es: 'y|contiene|(?:empieza|comienza) (?:por|con)|frase exac?ta|todas las palabras|contém|começa com|todas as palavras',
  it: 'inizia (?:con|per)|frase esatta|tutte le parole|bevat|begint met|zawiera',
  ru: 'и|или|содержит|начинается с|точн(?:ая фраза|ое совпадение)|все слова|любое слово',
  zh: '并且|或者|包含|精确|精確|模糊',
  ja: '(?:前方|後方|部分|完全)一致|を含む|かつ|または',
  ko: '포함|(?:전방|완전) ?일치',
};

export const PAGE_SIZE: Words = {
  en: `[a-z]{0,10}per ?page|(?:page|pg) ?(?:size|length|len|limit|rows)|/ ?page|(?:on|a|each) page|rpp|hpp|ipp|^pp$|^(?:list |results? |row )?limit$|\
(?:max|num|no|nb|number|nr)(?:imum)?(?: of)? ?(?:results?|hits|rows|records|recs|items|entries|matches|docs)|page unit`,
  de: '(?:pro|je) seite|trefferzahl|anzahl(?: der)? (?:treffer|ergebnisse)',
  fr: 'par page|nombre de résultats',
  es: 'por p[aá]gina|número de resultados',
  it: 'per pagina|per sida|per side|pr side|sivulla',
  pl: 'na stron(?:ie|ę)|na stránk?u|sayfa başına|per halaman',
  ru: 'на страниц[еу]|на сторін(?:ці|ку)|(?:показывать|выводить) по',
  zh: '每页|每頁|条/页',
  ja: '表示件数|件数|件ずつ|件表示',
  ko: '개씩|건씩|페이지당|출력 ?건수',
};

/** Words that mean a page size when they stand alone on a control whose choices look like page sizes. */
export const COUNT: Words = {
  en: 'num|n|count|rows|show(?:ing)?|display|view|return|results?|hits|records|items|entries|matches|lines|top|ps',
  de: 'anzahl|treffer|ergebnisse|anzeigen',
  fr: 'afficher|résultats|nombre',
  es: 'mostrar|resultados|registros|exibir|risultati|resultaten',
  ru: 'показать|результатов|записей',
  zh: '条|筆|件|건',
};

export const KEYWORDS: Words = {
  en: 'q|qs|qt|s|k|kw|kwd|qry|keys?|key ?words?|terms?|words?|phrase|(?:full|free) ?text|what|look ?for|wd',
  de: '(?:stich|schlag)w[oö]rt(?:er)?|begriff|volltext|freitext',
  fr: 'mots?[ -]cl[ée]s?|mots?|texte',
  es: 'palabras?|t[ée]rmin?os?|texto|palavras?|parol[ae]|testo|trefwoord(?:en)?',
  pl: 'słow[oa]|fraza|anahtar kelime|kata kunci|từ khóa',
  ru: 'ключевы?[а-я]{1,2}|запрос|слов[оа]|текст',
  zh: '关键[词字]|關鍵[詞字]',
  ja: 'キーワード|フリーワード',
  ko: '키워드|검색어',
};

export const DATE: Words = {
  en: '(?:start|end|from|to|min|max|begin)?date(?:from|to|start|end|picker)?|dated|dt|dob|(?:dd|mm)[ ./-](?:dd|mm)[ ./-]y{2,4}|y{4}[ ./-]mm[ ./-]dd',
  de: '[a-z]{0,16}datum|tt[ .]mm[ .]jjjj|dato',
  es: 'fecha|data (?:d[aeio]|in[ií]ci[a-z]+|fi[nm][a-z]*)|(?:dd|jj|gg)[ /]mm[ /]aaaa',
  pl: 'tarihi?|tanggal|päivämäärä',
  ru: 'дат[аы]',
  ar: '(?:ال)?تاريخ|تاریخ|תאריך',
  th: 'วันที่',
  zh: '日期|日付|年月日|날짜|일자',
};

/** The label of a box for a record's own number. */
export const IDENTIFIER_LABEL: Words = {
  en: 'number|no\\.?$|id|ref|reference',
  de: '[a-zäöü]{0,20}nummer|nr|aktenzeichen|kenmerk',
  romance: '[a-z]{0,20}n[uú]m[eé]ro|n\\.?[°º]|référence|referencia|expediente',
  other: 'номер|番号|编号|編號|번호',
};

export const YEAR: Words = {
  en: 'years?|yr|yyyy',
  other:
    '[a-z]{0,16}jahr|ann[ée]e|año|ano|anno|jaar|år|vuosi|rok|yıl|tahun|год|рік|سال|(?:ال)?سنة|^ปี|年份|年度|年$|연도|년$',
};

export const MONTH: Words = {
  en: 'month|mm',
  other: 'monat|mois|m[eê]s|mese|maand|månad|miesiąc|bulan|месяц|月份|月$|월$',
};

export const DAY_OF_MONTH: Words = {
  en: 'day|dd',
  other: 'jour|d[ií]a|giorno|dag|dzień|gün|день|^日$|^일$',
};

export const AMOUNT: Words = {
  en: '(?:min|max)?(?:price|amount)|cost|salary|age|quantity|mileage|weight',
  other:
    'preis|betrag|prix|montant|precio|importe|preço|valor|prezzo|prijs|pris|cena|fiyat|цена|сумма|价格|金额|価格|金額|가격',
};

export const FROM: Words = {
  en: '(?:date|year|price)?(?:from|start|min)(?:date|year|price)?|after|since|begin(?:ning)?|minimum|earliest|lower|low|gte?',
  de: 'von|ab|seit',
  fr: '^du|^de$|début|depuis|après|à partir',
  es: 'desde|in[ií]cio|inicial|mínimo|^dal?$|inizio|van|vanaf|från|fra|^od$',
  ru: '^от|^с$|начал[а-я]{1,5}|от$',
  ar: '^من|^از|شروع',
  th: 'ตั้งแต่|^จาก|เริ่ม',
  zh: '开始|開始|起始|从|から|以降|시작|부터',
};

export const TO: Words = {
  en: '(?:date|year|price)?(?:end|max)(?:date|year|price)?|(?:date|year|price)to|to(?:date|year|price)?|before|until|till|through|thru|maximum|latest|upper|high|lte?',
  de: 'bis',
  fr: '^au$|^à$|fin|avant|jusqu',
  es: 'hasta|até|fim|final|máximo|^al?$|fine|tot|til|^do$',
  ru: 'до|^по$|конец|окончан[а-я]{2}',
  ar: '^[إا]لى|^حتى|^تا|پایان',
  th: 'ถึง|สิ้นสุด',
  zh: '结束|結束|截止|至|終了|まで|以前|종료|까지',
};

/** What stands before the first box of a range, with a mere "and" before the second. */
export const BETWEEN: Words = {
  en: 'between',
  other: 'zwischen|entre|tra|fra|tussen|mellan|mellem|mellom|(?:po)?między|mezi|între|между|між|μεταξύ|بين',
};

/** What is written after a box to say what its number counts. */
export const UNIT: Words = {
  signs: String.raw`[\p{Sc}%‰°]|[kcm]?m[²³23]?|kg|ha|[km]wh?|eur|usd|gbp|chf|kr|zł|kč`,
  en: 'miles|acres|tonnes|days|weeks|months|years',
  other: 'euros?|tagen?|jahren?|jours|ans|días|años|руб|км|дней|лет',
  zh: '年度?|月|日|[万萬]?[元円]|公里|歳',
  ko: '년도?|월|일|만?원',
};

/** The names of a box that holds how many records to show at most. */
export const LIMIT: Words = {
  en: '(?:size|search|results?|query|fetch|rows?|hits?|records?) ?(?:limit|max|count)|^(?:limit|max|maximum|top)$',
  other: 'höchstens|^limite$|^límite$|^лимит$',
};

/** The names of a box that holds what to show of each record. */
export const SHOWN_PARTS: Words = {
  en: 'format|template|attrs|attributes|fields|fl',
};
