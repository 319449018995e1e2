import type { Words } from './match.ts';

/** What a site calls the rules that it puts in front of its search. */
export const TERMS: Words = {
  en: 'terms|conditions|disclaimer|agreement|acceptable use|legal notice|usage policy|licen[cs]e',
  de: 'nutzungsbedingungen|bedingungen|haftungsausschluss|agb|nutzungshinweise',
  fr: 'mentions légales|avertissement',
  es: 'términos|condiciones|aviso legal|termos|condições',
  it: 'termini|condizioni',
  nl: '(?:gebruiks)?voorwaarden|villkor|vilkår|betingelser|käyttöehdot',
  pl: 'regulamin[a-z]{0,2}|warunki|podmínk[a-z]{1,3}|koşullar[a-zı]{0,3}',
  ru: 'услови[а-я]{1,3}|соглашени[а-я]{1,2}|правил[а-я]{1,3}',
  zh: '条款|條款|免责声明|协议',
  ja: '規約|免責',
  ko: '약관',
};

/** The languages that `TERMS` covers. */
export const TERMS_LANGUAGES = 'en de fr es pt it nl sv da no nb nn fi pl cs tr ru zh ja ko'.split(' ');

/** The caption of a button, link or box by which a person agrees. */
export const AGREE: Words = {
  en: 'accept|agree|acknowledge|understand|have read',
  de: 'akzeptieren?|zustimmen|stimme|einverstanden|annehmen',
  fr: 'accepter?',
  es: 'acept(?:o|ar)|de acuerdo|aceit(?:o|ar)|concordo',
  it: 'accett[ao]',
  nl: 'accepte(?:er|ren)|akkoord|godkänn(?:er)?|godtar|hyväksyn?',
  pl: 'akceptuj[ęe]?|souhlasím|kabul',
  ru: 'принять|принимаю|соглас(?:ен|на)',
  zh: '同意|接受',
  ko: '동의',
};

/** How a notice says, without those words, that going on binds the reader. */
export const AGREEING: Words = {
  en: '(?:accept|agree|acknowledg|consent|confirm|certif|declar|undertak)[a-z]{0,5}|by (?:continuing|proceeding|clicking|using|entering)',
  de: '(?:akzeptier|bestätig|erklär|verpflicht)[a-z]{1,3}|stimmen',
  fr: '(?:accept|reconna|certifi|confirm|engag)[a-zî]{1,6}|en (?:continuant|poursuivant|cliquant)',
  es: '(?:acept|aceit|concord|declar)[a-z]{1,4}|a[lo] continuar',
  it: '(?:accett|dichiar)[a-z]{1,4}|continuando|proseguendo',
  nl: 'aanvaardt?|verklaart?|accepter[a-z]{1,2}|godkänn[a-z]{0,2}|hyväksy[a-z]{1,3}',
  pl: '(?:akceptuj|zgadza|souhlas|oświadcza)[a-zęí]{1,4}',
  ru: '(?:принима|соглаша|подтвержда)[а-я]{1,6}|продолжая',
  ja: '承諾|了承',
};

/** The caption of a button that says no more than that a notice was seen. */
export const ACKNOWLEDGE: Words = {
  en: 'ok(?:ay)?|(?:ok, )?got it|enter|start|get started|continue to (?:the )?(?:search|site)',
  other:
    'verstanden|(?:j.ai )?compris|entendido|entendi|ho capito|begrepen|rozumiem|tamam|ок|понятно|确定|確定|知道了|확인',
};

/** The caption of a button that puts a notice away. */
export const CLOSE: Words = {
  en: 'close|dismiss|skip',
  other:
    'schlie(?:ß|ss)en|fermer|cerrar|fechar|chiudi|sluiten|stäng|lukk?|sulje|zamknij|zavřít|kapat|закрыть|关闭|關閉|閉じる|닫기',
};

/** What turns a caption of agreement into its opposite. */
export const DISAGREE: Words = {
  en: "not|don['’]t|no|disagree|decline|reject|cancel",
  de: 'nicht|nein|ablehnen|abbrechen',
  fr: 'pas|non|refuser?|annuler',
  es: 'não|rechazar|cancelar',
  nl: 'niet|inte|ikke',
  pl: 'nie|nesouhlasím|etmiyorum',
  ru: 'не|нет',
  zh: '不同意|不接受',
  ja: 'しない|しません',
  ko: '않|비동의|안함',
};

/** The caption of the way in that a login page offers to those who have no account. */
export const GUEST: Words = {
  en: 'guests?|anonymous(?:ly)?|public (?:access|search|user)|without (?:an account|logging in|signing in|registering)',
  de: 'gast(?:zugang)?|ohne anmeldung',
  fr: 'invitée?|visiteur|accès public|sans compte',
  es: 'invitad[oa]|visitante|convidad[oa]|acc?eso público|acesso público|consulta pública',
  it: 'ospite|accesso (?:libero|pubblico)',
  nl: 'gäst|gæst|gjest|vieras|vierailija[a-z]{0,3}',
  pl: 'gość|bez logowania|bez přihlášení|vendég[a-zé]{0,4}|misafir',
  ru: 'гость|гостевой вход|без (?:регистрации|авторизации)',
  zh: '游客|访客|訪客',
  ja: 'ゲスト',
  ko: '비회원|게스트',
};

export const COOKIES: Words = {
  en: 'cookies?|tracking',
  sv: 'kakor|evästeitä|informasjonskapsler',
  pl: 'ciastecz[a-z]{2,4}|çerez[a-z]{0,6}',
  ru: 'куки',
  ja: 'クッキー',
  ko: '쿠키',
};

/** The heading of a selection that a search page shows before any search. */
export const TEASER: Words = {
  en: 'recent(?:ly)?|latest|newest|new|popular|featured|trending|highlights|top',
  de: 'neueste[nr]?|neue?|zuletzt|aktuelle?s?|beliebte?',
  fr: 'récente?s?|derni(?:er|ère)s?|nouveautés|populaires',
  es: 'recientes|últim[oa]s|novedades|destacad[oa]s|recentes',
  it: 'recenti|ultim[ie]|novità',
  nl: 'nieuwste|laatste|senaste',
  pl: 'najnowsze|ostatnio|nejnovější',
  ru: 'последние|новые|популярные',
  zh: '最新|热门|推荐',
  ja: '新着|人気',
  ko: '최신|최근|인기',
};
