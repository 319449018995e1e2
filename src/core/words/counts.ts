import type { Words } from './match.ts';

/** What a search finds, whatever the database holds. */
export const RESULTS: Words = {
  en: 'results?|match(?:es)?|hits?|records?|rows?|entry|entries|documents?',
  de: 'treffern?|(?:such)?ergebnis(?:sen?)?|resultate?n?|einträgen?|eintrag|datensätzen?|datensatz|dokumente?n?',
  fr: 'résultats?|réponses?|enregistrements?|notices?|entrées?|lignes?',
  es: 'resultados?|registros?|coincidencias?|documentos?|filas?|resultats?',
  pt: 'ocorrências?|registos?',
  it: 'risultat[oi]|document[oi]|righe',
  nl: 'resultaat|(?:zoek)?resultaten|treffers|documenten',
  nordic: 'träff(?:ar)?|treff|resultater|poster|tulos(?:ta)?|hakutulosta|osumaa?',
  pl: 'wynik(?:i|ów)?|rekord(?:y|ów)?|pozycj[aei]',
  cs: 'výsled(?:ek|ky|ků|kov|ok)|záznam(?:y|ů|ov)?',
  other:
    'találat|rezultat[ea]?|înregistrări|sonuç(?:tan)?|kayıt(?:tan)?|hasil|baris|rekod|kết quả|αποτελέσματα|αποτέλεσμα|εγγραφές',
  ru: 'результат(?:а|ов|ы|и|ів)?|запис(?:ь|и|ей|ів)|документ(?:а|ов|ы|и|ів)?|совпадени[еяй]',
  baltic: 'rezultat(?:ai|ų)|rezultāti|įraš(?:ai|ų)|eilu(?:tės|čių)|ieraksti|tulemus(?:ed|t|i)|kirjet|rida',
  rtl: 'نتيجة|نتائج|النتائج|نتیجه|ردیف|תוצאות|שורות',
  indic: 'परिणाम|รายการ|แถว',
  cjk: '[个個条條筆笔项項]?(?:相关|相關|搜索|搜尋)?(?:结果|結果|记录|記錄)|検索結果|件|건|개(?= ?중)|(?:개 ?)?행(?![가-힣])|行(?![一-龠])|[条條筆]|개의? ?(?:검색 ?)?결과',
};

/** Things that lists often hold, but that carts, menus and adverts count as well. */
export const THINGS: Words = {
  en: `items?|products?|articles?|jobs?|titles?|books?|listings?|cases?|issues?|bugs?|tickets?|datasets?|publications?|\
files?|objects?|images?|photos?|videos?|sites?|ads|properties|companies|people|users|members|topics|posts|packages?`,
  de: 'artikel|produkte|titel|angebote|anzeigen|stellen',
  fr: 'produits?|annonces?|offres?|éléments?',
  es: 'productos?|artículos?|elementos?|anuncios?',
  pt: 'produtos?|itens|processos?',
  it: 'prodott[oi]|articol[oi]|element[oi]|annunci',
  nl: 'producten|artikelen',
  pl: 'produkt(?:y|ów)|ogłosze(?:ń|nia)',
  ru: 'товар(?:а|ов)?|объявлени[еяй]',
  cjk: '[个個项項篇]?(?:商品|产品|文章|职位|图书)|개의? ?(?:상품|게시물)',
};

/** Says that the number beside it is what the search found. */
export const FOUND: Words = {
  en: 'found|match(?:ed|es|ing)?|returned|retrieved|yielded|produced|resulted in|located',
  de: 'gefunden(?:e|en)?|ergab|lieferte|erzielte',
  fr: 'trouvée?s?|correspond(?:ent|ants?)',
  es: 'encontrad[oa]s?|encontr(?:aron|ó|amos|ou)|hallad[oa]s?|localizad[oa]s?|retornou',
  it: 'trovat[oiae]',
  nl: 'gevonden',
  nordic: 'hittades|hittade|fundet|funnet|fant|löytyi',
  slavic: 'znaleziono|znalezion(?:e|ych)|nalezen[oy]?|nájdených|pronađeno',
  other: 'găsite|bulundu|ditemukan|tìm thấy|βρέθηκαν|พบ',
  ru: 'найден[оаы]?|нашл[ои]сь|знайдено|намерени',
  rtl: 'العثور على|נמצאו',
  cjk: '找到|搜索到|检索到|查询到|見つかりました|ヒット|該当|검색 ?결과',
};

export const TOTAL: Words = {
  en: 'total(?: number)?|in all|number of|count',
  de: 'insgesamt|gesamt|anzahl',
  romance: `totale|nombre d[e']|n[úu]mero d[ei]|număr(?:ul)? de`,
  germanic: 'totaal|aantal|totalt|i alt|antal',
  slavic: 'łącznie|razem|liczba|celkem|počet|ukupno|всего|итого|всього|количество',
  other: 'yhteensä|összesen|toplam|jumlah|tổng(?: số| cộng)?|σύνολο|ทั้งหมด|إجمالي|कुल',
  cjk: '共有?|共计|总计|總計|总数|合計|全|총|전체',
};

/** Between the two ends of a range. */
export const THROUGH: Words = {
  en: 'to|through|thru',
  western: 'bis|à|au|a|al|até|tot(?: en met)?|t/m|till?',
  other: 'do|až|iki|līdz|kuni|fins|до|по|ile|sampai|hingga|đến|έως|إلى|تا|עד|ถึง|至|到|件?から|件目?[-~〜]',
};

/** Between a part and its whole: "1–10 of 87". */
export const OF: Words = {
  en: '(?:out )?of|from',
  western: `von|aus|sur|parmi|de|d'un|dos?|di|su|van(?: de)?|av|af|ud af`,
  other: 'z|ze|spośród|od|din|iš|из|із|з|от|dari(?:pada)?|trong(?: số)?|của|από|من(?: أصل)?|از|מתוך|จาก(?:ทั้งหมด)?',
};

export const ABOUT: Words = {
  en: String.raw`about|approx(?:imately|\.)?|around|roughly|nearly|(?:an )?estimated|some|circa|ca\.?|~|≈`,
  western:
    'ungefähr|etwa|rund|environ|près de|aproximadamente|cerca de|alrededor de|un[oa]s|ongeveer|ungefär|cirka|omtrent',
  other:
    'około|přibližně|asi|noin|körülbelül|aproximativ|yaklaşık|sekitar|khoảng|περίπου|примерно|около|приблизно|близько',
  eastern: 'حوالي|حدود|כ-|लगभग|ประมาณ|[约約]|およそ|약',
};

/** Before a number that is only a lower bound. */
export const OVER: Words = {
  en: 'more than|over|at least|greater than|in excess of|exceeds?|exceeded|>=?|≥',
  western: `mehr als|über|mindestens|plus de|au moins|m[áa]s de|mais de|al menos|pelo menos|più di|oltre|almeno|\
meer dan|ruim|minstens|[fm]l?er än|över|mere end|mer enn`,
  other:
    'ponad|więcej niż|více než|yli|több mint|peste|lebih dari|hơn|более(?: чем)?|больше|свыше|понад|більше|أكثر من',
  cjk: '超过|超過|至少',
};

/** After a number that is only a lower bound. */
export const OR_MORE: Words = {
  western: String.raw`\+|or more|and more|oder mehr|ou plus|o más|ou mais|o più|of meer|и более|'?[dt][ae]n fazla`,
  cjk: '[件条條个個건개]? ?(?:以上|이상|超|を超)|[多余餘]',
};

export const PAGE: Words = {
  western: String.raw`pages?|pg\.?|seiten?|p[áà]g(?:inas?|\.)?|pagin[aeă](?:'s)?|sid(?:a|e|er|or)|sivua?`,
  other:
    'stron[ay]?|stran(?:a|y|ka|ica)?|stránk[ay]|oldal|sayfa|halaman|muka|puslapis|lapa|lehekülg|trang|σελίδ(?:α|ες)',
  cyrillic: String.raw`страниц[аы]?|стр\.?|сторінк[аи]`,
  eastern: 'صفحة|الصفحة|صفحهٔ?|עמוד|ה?דף|पृष्ठ|หน้า|[页頁]次?|ページ|페이지',
};

export const SHOWING: Words = {
  en: 'show(?:ing|n|s)?|display(?:ing|ed|s)?|view(?:ing)?|list(?:ing|ed)|browsing|current(?: list)?',
  western: `zeigen?|anzeige|angezeigt|affich(?:age|ée?s?|er)|mostra(?:ndo|r|dos|ti)?|muestran?|exibi(?:ndo|r|dos)|\
visualizza(?:ti)?|toon|getoond|weergegeven|visar|viser|näytetään`,
  other:
    'wyświetl(?:ono|anie|ane)|pokaż|zobrazen[oy]|показан[оы]?|показать|выведено|gösteril(?:iyor|en)|menampilkan|hiển thị',
  eastern: 'عرض|显示|顯示|表示|표시',
};

/** Just before a number that counts something other than the matches. */
export const OTHER_COUNT_BEFORE: Words = {
  en: `next|prev(?:ious)?|first|last|top|latest|up to|max(?:imum|\\.)?(?: of)?|at most|limit(?:ed)?(?: to| of)?|\
filtered from|searched|searching|^(?:search|browse|explore)|our|among|across|for|(?:contains?|holds?)(?: a total of)?|\
(?:database|index|collection|catalog(?:ue)?) of|per page|page size|no\\.|#|©|[$€£¥]`,
  western: `nächsten?|ersten?|letzten?|maximal|gefiltert von|pro seite|par page|por página|per pagina|\
filtrés? (?:de|à partir de)|filtrados? de(?: un total de)?|primer[oa]s|primeir[oa]s|primi|eerste`,
  eastern: 'первые|следующие|每[页頁](?:显示|顯示)?|前|次の|最大|最多|上位|第',
};

/** Shortly after a number that counts something other than the matches. */
export const OTHER_COUNT_AFTER: Words = {
  en: `(?:per|a|each|on this|on the) page|/ ?page|at a time|selected|checked|marked|saved|searched|indexed|more|other|\
in (?:your |the |my )?(?:shopping )?(?:cart|basket|bag|list|database|index|collection)|online|ago|sec(?:ond)?s?|ms|\
are available, use|reviews?|comments?|views?|stars?|votes?|days?|years?|[kmg]b|bytes`,
  western: `(?:pro|je) seite|par page|por página|per pagina|per sid[ae]|ausgewählt|sélectionnée?s?|selecc?ionad[oa]s?|\
selezionat[oi]|geselecteerd|im warenkorb|sekunden|secondes|segundos|secondi|weitere`,
  eastern: 'na stron(?:ę|ie)|na stránku|на страниц[еу]|выбрано|в корзине|/ ?[页頁]|ずつ|씩|秒',
};

/** Words that scale the number before them, and so make it rough. */
export const SCALES: readonly (readonly [Words, number])[] = [
  [{ all: String.raw`k|thousand|тыс\.?|tys\.?|mil|千` }, 1e3],
  [{ all: '[万萬만]' }, 1e4],
  [{ all: String.raw`m|mio\.?|millions?|millionen|millones|milhões|milioni|млн\.?|mln` }, 1e6],
  [{ all: '[亿億억]' }, 1e8],
];

const COUNT = String.raw`\d[\d,. ']{0,10}`;

/** Says that results are held back. The first number in or after the words is how many are shown. */
export const CAP: Words = {
  en: `(?:only|just|showing|displaying|displays?|shows?|returning|returned|listing|access|view) (?:only )?(?:the )?(?:first|top|latest|most recent|newest) ${COUNT}|\
(?:first|top) ${COUNT}(?:\\p{L}+ ){0,3}(?:shown|displayed|returned|listed|sorted|only)|\
only ${COUNT}(?:\\p{L}+ ){0,3}(?:shown|displayed|returned|listed)|\
(?:results?|search(?:es)?|list|output|display|records|matches) (?:set )?(?:(?:is|are|was|were|has|have|been) ){0,2}(?:limited|restricted|truncated|capped|cut off)(?= to (?:the first |a maximum of )?\\d| at \\d|[.,;:!)]|$)|\
(?:maximum|limit) of ${COUNT}(?:\\p{L}+ )?(?:results|records|rows|matches|hits|items|entries|documents)|\
(?:results?|records?|rows?|search|display) limit (?:of ${COUNT})?(?:was |has been )?(?:reached|exceeded)|\
(?:reached|exceed(?:s|ed)) the (?:maximum|limit) (?:(?:allowed )?number of|of \\d|for (?:display|results))|max(?:imum)? number of (?:[^ .]+ ){1,4}(?:reached|exceeded)|\
not all (?:\\p{L}+ ){1,3}(?:shown|displayed|listed)|\
(?:more|additional|further) (?:results|records|matches) (?:exist|were found|were omitted|(?:are )?not shown)`,
  de: String.raw`(?:nur|lediglich) die ersten|die ersten ${COUNT}(?:\p{L}+ ){0,2}angezeigt|auf ${COUNT}(?:\p{L}+ )?(?:begrenzt|beschränkt)|maximal ${COUNT}(?:treffer|ergebnisse)`,
  fr: `(?:seule?s|que) les ${COUNT}premi[eè]re?s|limitée?s? (?:à|aux) ${COUNT}`,
  es: `(?:s[oó]lo|solamente|únicamente) (?:se )?(?:muestran |mostrarán )?l[oa]s (?:${COUNT})?primer[oa]s|mostrando l[oa]s (?:${COUNT})?primer[oa]s|limitad[oa]s? a ${COUNT}`,
  pt: String.raw`(?:apenas|somente) (?:\p{L}+ ){0,2}[oa]s (?:${COUNT})?primeir[oa]s|exibi(?:ndo|d[oa]s) [oa]s (?:${COUNT})?primeir[oa]s`,
  it: `(?:solo|soltanto) (?:i|le) prim[ie]|limitat[aioe] a ${COUNT}`,
  germanic: `(?:alleen|slechts) de eerste|beperkt tot ${COUNT}|(?:endast|bara|kun|bare) de (?:${COUNT})?f[öø]rst[ae]`,
  slavic: `tylko (?:${COUNT})?pierwsz(?:e|ych)|(?:pouze|jen) prvních|(?:только|лишь|показаны) первые|лише перші`,
  other: `(?:yalnızca|sadece) ilk|csak az első|hanya ${COUNT}`,
  cjk: `[仅只僅](?:能)?[显顯]示前|最多(?:只)?(?:[显顯]示|返回)|(?:最初の|先頭の?|上位) ?${COUNT}件|${COUNT}件(?:まで|のみ)を?表示|(?:최대|상위|처음) ?${COUNT}[건개]`,
};
