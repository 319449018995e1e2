import type { Words } from './match.ts';

export const NEXT: Words = {
  en: 'next|forward|nxt',
  de: 'nächste[rsn]?|naechste|weiter|vor|vorwärts|folgende',
  fr: String.raw`suivante?s?|suiv\.?|suite`,
  es: String.raw`siguientes?|sig\.?|pr[óo]xim[oa]s?|adelante|següents?|seguintes?|avançar`,
  it: 'successiv[aoie]|avanti|prossim[aoie]|seguente',
  nl: 'volgende|verder',
  nordic: 'nästa|næste|neste|seuraava[at]?|næsta|järgmi(?:ne|sed)',
  slavic:
    'następn[aey]|dalej|další|ďalš(?:ia|ie|ích?|í)|následující(?:ch)?|nasledujúca|slj?edeć(?:a|ih)|naslednj(?:a|ih)|naprej|dalje',
  other:
    'következő|tovább|următo(?:area?|arele|r|rul)|înainte|sonraki|ileri|berikut(?:nya)?|selanjutnya|seterusnya|kitas|nākamās?',
  vi: 'tiếp(?: theo)?|sau|kế tiếp',
  el: 'επόμεν(?:[ηοα]|ων)',
  cyrillic: String.raw`след(?:\.|ующ(?:ая|ие|ий))?|далее|дальше|впер[её]д|наступн[аі]|далі|следващ[аи]|следећа|напред`,
  rtl: 'التالي|التالية|بعدی|بعد|הבא(?:ים)?',
  indic: 'अगला|अगले|आगे|ถัดไป|ต่อไป',
  cjk: '[下后後](?:一?[页頁]|(?= ?\\d))|次のページへ?|次ページへ?|次へ(?:進む)?|次の?|つぎへ|다음',
};

/** Leads on through a list that runs from new to old, or that grows in place. */
export const FURTHER: Words = {
  en: '(?:older|earlier|less recent)(?: [\\p{L}\\d]+)?|(?:(?:load|show|view|see) )?more (?:results|matches|hits|records)|(?:load|show|see|view) more(?: \\p{L}+)?',
  de: 'ältere(?: \\p{L}+)?|(?:weitere|mehr) (?:treffer|ergebnisse)(?: anzeigen| laden)?|mehr laden',
  fr: '(?:\\p{L}+ )?plus anciens?|plus de résultats|(?:charger|afficher) plus',
  es: '(?:entradas|postagens|posts) (?:m[áa]i?s )?(?:antigu?[oa]s|anteriores)|m[áa]i?s resultados|(?:cargar|carregar|mostrar) m[áa]i?s',
  it: '(?:\\p{L}+ )?(?:più vecchi|meno recenti)|altri risultati|carica altri',
  other:
    'oudere(?: \\p{L}+)?|meer (?:resultaten|laden)|äldre(?: \\p{L}+)?|starsz[ey](?: \\p{L}+)?|starší(?: \\p{L}+)?|(?:pokaż|załaduj) więcej',
  cyrillic: '(?:показать|загрузить) ещ[её]|(?:более )?старые(?: \\p{L}+)?',
  cjk: '(?:過去|以前)の(?:投稿|記事)|古い(?:投稿|記事)|加载更多|載入更多|较早的?文章|더 ?보기',
};

/** Says "more" and not of what. */
export const MORE: Words = {
  all: 'more|mehr|weitere|plus|m[áa]i?s|altri|meer|więcej|ещ[её]|更多|もっと見る',
};

export const PREVIOUS: Words = {
  en: 'prev(?:ious)?|back|newer|first',
  western:
    'zurück|vorherige[rsn]?|erste|précédente?s?|première|anterior(?:es)?|primeir?[ao]|primera|precedente|indietro|vorige|föregående|forrige',
  other:
    'poprzedni[ae]?|předchozí|önceki|пред(?:ыдущ(?:ая|ие))?|назад|السابق|הקודם|[上前]一?[页頁]|前へ|前の|首页|이전',
};

export const LAST: Words = {
  en: 'last|end|final',
  western: 'letzte|ende|derni[eè]re?|fin|[úu]ltim[oa]|fine|laatste|sista|sidste|siste|viimeinen',
  other: 'ostatnia|poslední|utolsó|son|terakhir|cuối|последняя|конец|остання|الأخيرة?|[末尾][页頁]|最后|最後|마지막',
};

/** What a "Next" leads to when it does not page the list. */
export const NOT_A_PAGE: Words = {
  en: 'thread|topic|post|article|story|chapter|image|photo|picture|slide|video|day|week|month|year|step|question|product|event',
  western: 'thema|beitrag|bild|monat|woche|schritt|sujet|mois|étape|tema|mes|mês|paso|imagen|mese|maand',
  eastern: 'тема|статья|месяц|шаг|の記事|の月|一篇|一步',
};

/** "Next 7 days" is a filter, though "Next 20 posts" pages. */
export const SPANS_OF_TIME: Words = {
  all: 'hours|days|weeks|months|years|tage|jours|días|dias|giorni|dagen|дней',
};

export const PER_PAGE: Words = {
  en: 'per ?page|/ ?page|page ?size|(?:on|a) page|at a time',
  western: '(?:pro|je) seite|par page|por p[áa]gina|per pagina|per sid[ae]|pr\\.? side|sivulla',
  other:
    'na stron(?:ę|ie)|na stránku|на страниц[еу]|выводить по|показывать по|sayfa başına|每[页頁]|/ ?[页頁]|表示件数|件ずつ|씩',
};
