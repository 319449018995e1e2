import type { Words } from './match.ts';

/** Up to so many words of any kind. */
const gap = (most: number): string => String.raw`(?:[^\s.!?|]{1,30} ){0,${most}}`;

const FINDINGS =
  'results?|match(?:es)?|hits|records?|rows|entries|documents?|items?|products?|data|listings|articles?|jobs|cases|titles';

/** Says that nothing matches. */
export const NOTHING_FOUND: Words = {
  en: `(?:no|zero) (?:search |matching |relevant |such |more )?(?:results?|match(?:es)?|hits|records|rows|entries|documents)|\
no ${gap(4)}(?:found|matched|match(?:es|ing)? (?:your|the|that|this|these|those)|meets? (?:your|the)|to (?:display|show)|returned)|\
no ${gap(1)}(?:${FINDINGS}) (?:(?:is|are|was|were) )?(?:available|exists?|for)|^no (?:data|items)$|there (?:are|were) (?:currently )?no ${gap(2)}(?:available|for|that|which|matching)|\
\
nothing (?:was |has been )?(?:found|matche[sd]|to (?:display|show))|none (?:was |were )?found|no (?:one|body) match|(?:returned|found|matched) nothing|no such (?:entry|record|name|item)|\
^(?:we )?(?:could not|couldn't) find|^${gap(4)}(?:not found|(?:does not|doesn't) exist)[.!]?$|\
\
(?:did not|didn't|does not|doesn't|do not|don't) (?:match|return|yield|produce|find|retrieve) (?:with )?(?:any|anything|results)|\
(?:could not|couldn't|unable to|not able to|can't|cannot) (?:find|locate) (?:any|anything|a match|results|matches)|\
(?:there (?:are|were) not?|there aren't|we don't have) any ${gap(2)}(?:${FINDINGS})|(?:${FINDINGS}) not found|empty result|came up empty`,
  de: `keine?n? (?:passenden |weiteren )?(?:treffer|(?:such)?ergebnisse|einträge|datensätze|resultate)|kein(?:e|en)? ${gap(6)}gefunden|\
nichts gefunden|keine ${gap(2)}(?:vorhanden|übereinstimm\\p{L}+)`,
  fr: `aucune? (?:résultat|réponse|enregistrement|document|donnée|notice)|aucune? ${gap(4)}(?:trouvée?|correspond\\p{L}*)|pas de (?:résultats?|réponses?)|rien trouvé`,
  es: `no (?:se )?(?:han? |hemos )?(?:encontr|hall)(?:aron|ó|ado|amos)(?! (?:la|esta) página)|sin (?:resultados|coincidencias|datos|registros)|\
no (?:hay|existen) (?:resultados|registros|datos|coincidencias|documentos)|ning(?:ún|una) (?:resultado|registro|coincidencia|documento)|\
no (?:produjo|arrojó|obtuvo|ha devuelto|devolvió) resultados|no s'han? trobat|cap (?:resultat|registre)|no hi ha (?:resultats|dades)`,
  pt: `nenhuma? (?:resultado|registr?o|ocorrência)|nenhuma? ${gap(5)}(?:encontrad|localizad)[oa]|sem resultados?|nada (?:foi )?encontrado|\
não (?:foi|foram) (?:encontrad|localizad)[oa]s?|(?:processo|registro|documento) não (?:encontrado|localizado)|não (?:encontr(?:ou|amos)|retornou|obteve|produziu) (?:nenhum|nenhuma|resultados?|nada)|\
não (?:há|existem) (?:resultados|registr?os|dados|informações|processos)`,
  it: `nessun[ao]? (?:risultato|riga|record|documento|corrispondenza)|nessun[ao]? ${gap(3)}trovat[oa]|non (?:ha prodotto|ci sono|sono stati trovati) (?:alcun )?risultat[oi]`,
  nl: `geen (?:zoek)?(?:resultaten|resultaat|treffers|rijen)|geen ${gap(3)}gevonden|niets gevonden`,
  nordic: `in(?:ga|gen|tet) (?:matchande )?(?:träffar|treff|(?:sök)?resultat(?:er)?|poster|rader|rækker)|in(?:ga|gen|tet) ${gap(2)}(?:hittades|fun[dn]et|funna)|\
ei (?:tuottanut )?(?:(?:haku)?tuloksia|tulosta|osumia|rivejä)|ei löytynyt`,
  baltic:
    '(?:nėra|jokių) (?:rezultatų|įrašų)|rezultatų nėra|nerasta|nav atrast[isa]|neko neatrada|ei leitud|ei ole tulemusi|(?:tulemused|kirjed) puuduvad',
  slavic: `brak (?:wyników|rekordów|danych)|nie znaleziono(?! strony)|nic nie znaleziono|(?:žádné|žiadne) (?:výsledky|záznamy|řádky|riadky)|bez výsledk(?:ů|ov)|\
nebyl[oy]? (?:nic )?nalezen[oy]?|nenalezen[oay]|nenájden[éá]|nema rezultata|ne postoje rezultati|ni(?:je|su) pronađen[oi]?|\
ni (?:bilo |najdenih )?(?:zadetkov|rezultatov|vrstic)`,
  other: `nincs ${gap(1)}(?:találat|egyezés|eredmény)|niciun rezultat|nu (?:există|sunt) (?:rezultate|înregistrări)|nu am găsit|tiada (?:hasil|rekod|baris)|nu (?:s-au|au fost) găsite?|(?:sonuç|kayıt) (?:bulunama(?:dı|mıştır)|yok)|tidak ada (?:hasil|data|baris)|\
(?<!halaman )tidak ditemukan|không (?:tìm thấy|có) ${gap(1)}(?:kết quả|dữ liệu)|δεν βρέθηκαν|δεν υπάρχουν (?:αποτελέσματα|εγγραφές)|κανένα αποτέλεσμα`,
  cyrillic: `не (?:найден[оы]|нашлось|знайдено)|ничего не наш(?:ли|лось)|нет (?:результатов|записей|данных|совпадений)|\
не дал результатов|(?:записи|данные|результаты) отсутствуют|немає? (?:результатів|записів|рядків|резултата)|няма (?:намерени )?(?:резултати|записи|редове)|\
не (?:е|са) (?:намерен|открит)[ои]|није (?:про)?нађен[оа]?`,
  rtl: 'لا (?:توجد|يوجد) (?:نتائج|بيانات)|لم يتم العثور على|لا نتائج|(?:نتیجه.{0,4}|رکوردی|چیزی|موردی) (?:یافت|پیدا) نشد|هیچ نتیجه|לא נמצאו|(?:אין|ללא) (?:תוצאות|שורות)',
  indic: '(?:परिणाम|रिकॉर्ड) नहीं?|ไม่(?:พบ|มี)(?:ข้อมูล|ผล|รายการ|สิ่งใด|แถว)',
  zh: '(?:[没沒]有?|未能?)(?:找到|搜索到|查询到|检索到)|找不到.{0,30}(?:相符|相关|相關|结果|結果)|[暂暫查][无無].{0,4}(?:数据|结果|記錄|记录|資料|結果)|[没沒]有.{0,8}(?:结果|結果|记录|数据|資料)|[无無](?:符合.{0,8})?(?:结果|結果|数据|記錄|记录)',
  ja: '見つかりませんでした|(?:該当|一致する).{0,20}(?:ありません|見つかりません)|(?:結果|データ|行)[はが]ありません|(?:該当|結果)なし|ヒットしませんでした',
  ko: '(?:결과|자료|데이터|게시물|내역|행)[가이] (?:없습니다|존재하지 않습니다)|결과 없음',
};

/** Introduces what a site lists when it has found nothing. */
export const SUBSTITUTE: Words = {
  en: `without quot(?:es|ation marks)|results for ${gap(6)}instead|showing ${gap(6)}instead|fewer words|you (?:may|might) (?:also )?(?:like|be interested)|\
^(?:most |our )?(?:popular|recommended|suggested|featured|trending|similar|best ?sell(?:ers|ing))(?! search)`,
  western:
    'ohne anführungszeichen|stattdessen|beliebte|empfehlungen|vous aimerez|recomendados|sans guillemets|sin comillas|sem aspas|senza virgolette|zonder aanhalingstekens',
  eastern: 'без кавычек|为您推荐|引用符なし',
};

/** Refuses a query as too wide. */
export const TOO_MANY: Words = {
  en: `too many ${gap(2)}(?:${FINDINGS}|words|terms|found)|(?:search|query|criteria|term|request) ${gap(2)}too (?:broad|general|wide|common|vague)|\
(?:result set|number of ${gap(1)}(?:${FINDINGS})) ${gap(2)}too (?:large|big|high)|\
(?:(?:${FINDINGS})|max(?:imum)? number of ${gap(2)})(?: ?exceed(?:s|ed)?)(?: the)?(?: limit| max|\\W*$)|more than the ${gap(2)}(?:allowed|permitted)|\
exceed(?:s|ed) the max(?:imum)? of|exceed(?:s|ed) the ${gap(2)}(?:number of ${gap(1)}(?:${FINDINGS})|(?:result|record|row|display) limit)`,
  de: 'zu viele (?:treffer|ergebnisse|datensätze|einträge)|suche ist zu allgemein',
  fr: 'trop de (?:résultats|réponses|documents)|recherche (?:est )?trop (?:large|générale|vaste)',
  iberian:
    'demasiad[oa]s (?:resultados|registros|coincidencias)|muitos (?:resultados|registros|processos)|(?:demasiado|muito) (?:ampl?i?a|genérica|abrangente)',
  other:
    'troppi (?:risultati|record)|te veel (?:resultaten|treffers)|för många träffar|for mange (?:treff|resultater)|(?:zbyt|za) (?:wiele|dużo) (?:wyników|rekordów)|příliš mnoho (?:výsledků|záznamů)|çok fazla (?:sonuç|kayıt)',
  eastern:
    'слишком много (?:результатов|записей|документов|совпадений)|(?:结果|結果|记录)(?:数量?)?(?:过多|太多|過多)|(?:結果|件数|文書)が多すぎ|결과가 너무 많',
};

/** Asks for a narrower query. Beside a count of "more than" and no rows, that is a refusal. */
export const NARROW: Words = {
  en: '(?:narrow|refine|restrict|limit) (?:down )?(?:your|the) (?:search|query|criteria)|be more specific|(?:enter|add|provide|specify|use) (?:more|additional|further) (?:specific )?(?:search )?(?:criteria|filters|terms|details)',
  western: 'schränken sie|verfeinern sie|affine[rz]|précise[rz]|refin[ea]r?|acote|restring(?:a|ere|i)|verfijn',
  eastern: 'уточните|zawęź|缩小|絞り込んで',
};

/** Refuses what was, or was not, entered. */
export const INVALID: Words = {
  en: `(?:is|are) (?:required|mandatory|invalid|not valid|not allowed|too short|too long)|(?:cannot|can't|must not|may not) be (?:blank|empty)|\
must (?:be|contain|have|enter|select|specify|provide|supply|choose)|invalid ${gap(1)}(?:date|input|value|query|search|format|characters?|number|parameters?|syntax|entry|range)|\
not a valid|enter a valid|syntax error|pars(?:e|ing) error|error parsing|(?:query|term|word|search|keyword)s? too short|^syntax:|too common words|stop ?words?|\
no ${gap(1)}(?:query|terms?|keywords?|criteria) ${gap(1)}(?:entered|given|specified|provided)|(?:did not|didn't) (?:enter|specify|select)|empty (?:query|search)`,
  de: 'ungültige?[rsn]?|ist erforderlich|muss mindestens|zu kurz|darf nicht leer',
  fr: 'invalides?|non valide|est (?:obligatoire|requise?)|trop courte?|doit (?:contenir|comporter)|vous devez (?:saisir|renseigner|choisir)',
  iberian:
    'inválid[oa]s?|no (?:es )?válid[oa]|es (?:obligatori|requerid)[oa]|é obrigatóri[oa]|deve (?:conter|ter|ser|informar)|debe (?:contener|tener|introducir|ingresar|seleccionar)',
  other:
    'non valid[oa]|è obbligatori[oa]|ongeldige?|is verplicht|ogiltigt?|ugyldig|nieprawidłow[aey]|jest wymagane|neplatn[ýáé]|geçersiz',
  eastern:
    'некорректн\\p{L}+|неверн(?:ый|ая|ое)|слишком коротк\\p{L}+|пустой поисковый запрос|不能为空|格式(?:不正确|错误)|正しくありません|不正な|올바르지 않',
};

/** Asks for input. Help text says this too, so it is a refusal only where it is marked as one. */
export const PLEASE_ENTER: Words = {
  en: '(?:please )?(?:enter|select|specify|provide|fill|choose|type)|at least|minimum|^required$',
  western:
    'bitte|mindestens|veuillez|au moins|introduzca|ingrese|seleccione|al menos|informe|preencha|selecione|pelo menos|inserire|almeno|vul',
  eastern: 'введите|укажите|wpisz|podaj|zadejte|请(?:输入|选择)|請輸入|(?:入力|選択)してください|입력',
};

/** Asks for proof of a person. Search and contact forms do that too, in passing. */
export const CHALLENGE: Words = {
  en: `(?:you are|you're|are you) (?:not )?an? (?:human|robot|bot)|(?:verify|verifying|confirm|prove) ${gap(3)}human|not a robot|\
(?:robot|bot|human|security) (?:check|verification)|(?:complete|solve|enter|type) the ${gap(1)}(?:captcha|characters|challenge)|^captcha\\W*$|press (?:&|and) hold`,
  western:
    'kein roboter|sicherheits(?:überprüfung|abfrage)|pas un robot|êtes (?:un )?humain|no (?:soy|eres|es) un robot|não (?:sou|é) um robô|non (?:sono|sei) un robot|geen robot',
  eastern:
    '(?:вы|я) не робот|введите (?:символы|код) с картинки|(?:安全|人机)验证|请输入验证码|ロボットではありません|로봇이 아닙니다',
};

/** A ban, a rate limit, a wall against programs, or a challenge that was not met. */
export const BLOCKED: Words = {
  en: `(?:unusual|suspicious|automated) (?:traffic|activity|requests|queries|access)|\
(?:captcha|verification code)\\)? ${gap(2)}(?:failed|incorrect|invalid|wrong)|(?:invalid|incorrect|wrong) captcha|\
too many (?:requests|queries|searches|attempts)|rate limit(?:ed| exceeded)?|(?:quota|request limit|daily ${gap(1)}limit) ${gap(2)}(?:exceeded|reached)|\
(?:exceeded|reached) (?:your|the) (?:daily|hourly)|access ${gap(4)}(?:denied|blocked|forbidden)|\
(?:you|ip|address|account)(?:'ve|'re)? ${gap(4)}(?:blocked|banned)|banned your|request ${gap(2)}(?:blocked|rejected|unsuccessful)|requested url was rejected|\
(?:don't|do not) have permission to access|403 ?[-:]? forbidden|^forbidden$|checking (?:your browser|if the site connection)|^just a moment|\
attention required|ddos protection|pardon our interruption|before you are allowed to see|javascript and cookies to continue|\
(?:searching|requests?) too (?:fast|quickly|often)|wait ${gap(3)}(?:between searches|before searching)`,
  de: 'zugriff (?:verweigert|gesperrt)|zu viele anfragen|ungewöhnlichen datenverkehr',
  fr: 'accès (?:refusé|interdit|bloqué)|trop de requêtes|trafic (?:exceptionnel|inhabituel)',
  iberian:
    'acceso (?:denegado|bloqueado)|acesso (?:negado|bloqueado)|demasiadas (?:solicitudes|peticiones)|muitas (?:requisições|solicitações)|captcha\\)? (?:inválido|incorrec?to)',
  other:
    'accesso negato|troppe richieste|toegang geweigerd|te veel verzoeken|odmowa dostępu|erişim (?:engellendi|reddedildi)',
  eastern: `доступ ${gap(2)}(?:запрещ[её]н|ограничен|заблокирован)|слишком много запросов|过于频繁|访问(?:被拒绝|受限)|异常(?:流量|访问)|验证码(?:错误|不正确)|\
アクセスが(?:拒否|制限)|접근이 (?:거부|차단)|비정상적인`,
};

/** The session, or the hidden state of a form, is no longer good. */
export const EXPIRED: Words = {
  en: `(?:session|search|page|link|token|form|view|result set) ${gap(2)}(?:expired|timed out|no longer (?:valid|active))|session (?:time-?out|ended|not found|is invalid)|\
(?:invalid|expired) (?:session|viewstate|postback|(?:csrf |authenticity |security )?token)|viewstate mac failed|viewexpiredexception|\
state information is invalid|(?:csrf|xsrf|anti-?forgery) ${gap(3)}(?:failed|missing|invalid|mismatch|wrong|incorrect)`,
  de: `(?:sitzung|session) ${gap(2)}(?:abgelaufen|beendet)`,
  romance: `(?:session|sesión|sessão|sessione) ${gap(2)}(?:expirée?|expirad[oa]|expirou|caducad[oa]|scaduta)`,
  other: `sessie ${gap(1)}verlopen|sesja wygasła|sessionen har gått ut|oturum ${gap(2)}doldu`,
  eastern: `сесси[яи] ${gap(1)}(?:истек(?:ла|ло)?|устарела)|已过期|已過期|会话(?:超时|失效)|セッション.{0,12}(?:切れ|タイムアウト|無効)|세션.{0,6}만료`,
};

export const LOGIN_NEEDED: Words = {
  en: `(?:must|need to|have to) (?:be )?(?:log(?:ged)?|sign(?:ed)?)[ -]?(?:in|on)|(?:login|log-in|sign-in|authentication|authori[sz]ation) (?:is )?required|\
(?:log|sign) ?in to (?:continue|access|view|see|search)|401 unauthori[sz]ed|you (?:have been (?:logged|signed) out|are not (?:logged|signed) in or)`,
  western: `anmeldung erforderlich|müssen ${gap(1)}(?:angemeldet|anmelden)|devez (?:être connecté|vous connecter)|debe iniciar sesión|(?:precisa|necessário) (?:estar logado|fazer login)`,
  eastern: 'необходимо (?:войти|авторизоваться)|требуется авторизация|请先?登录|ログインが必要|로그인이 필요',
};

export const PAGE_MISSING: Words = {
  en: `(?:page|file|url|resource|directory) (?!"")${gap(7)}(?:not (?:be )?found|(?:does not|doesn't) exist|(?:can't|cannot) be found|no longer exists)|\
(?:find|locate) (?:the|that|this) page|^not found$|(?:error|status|http) ?:? ?404|404 ?[-:|]? ?(?:error|not found)|^404$`,
  western: `seite ${gap(3)}nicht gefunden|page ${gap(2)}(?:introuvable|non trouvée|n'existe pas)|página ${gap(2)}(?:no|não) (?:foi )?(?:encontrada|existe)|\
pagina (?:non trovata|niet gevonden)|sidan (?:kunde inte hittas|hittades inte)|(?:fehler|erreur|erro|errore|fout) 404`,
  eastern: `nie znaleziono strony|stránka nenalezena|sayfa bulunamadı|страница не найдена|(?:błąd|chyba|ошибка) 404|页面(?:不存在|未找到)|找不到(?:网页|页面|網頁)|ページ[がは]見つかりません|페이지를 찾을 수 없`,
};

/** The server failed. */
export const FAILURE: Words = {
  en: `(?:internal|server|database|application|runtime|fatal|system|unexpected|sql|proxy) error|error (?:has )?occurr?ed|something(?:'s| has)? (?:went|gone) wrong|\
(?:service|server|site|search|database|system) ${gap(3)}(?:unavailable|not available|too busy|overloaded)|temporarily unavailable|bad (?:gateway|request)|gateway time-?out|\
(?:down for|undergoing|under) ${gap(1)}maintenance|(?<!results\\. (?:please )?)try again (?:later|in a)|unhandled exception|stack trace|traceback \\(most recent|sqlstate|ora-\\d{5}|\
(?:could not|cannot|unable to|failed to) (?:connect|process|complete)|error (?:establishing|executing|processing|while)|there was an? (?:error|problem)|\
(?:query|search|request) ${gap(1)}(?:failed(?! to (?:find|match|return|yield))|timed out|took too long)|too many connections|technical (?:difficulties|problems?)|(?:error|status|http) 5\\d\\d|error report`,
  de: 'fehler (?:ist )?aufgetreten|(?:server|datenbank)fehler|interner fehler|vorübergehend nicht|wartungsarbeiten',
  fr: `erreur (?:est survenue|s'est produite|interne|serveur)|(?:temporairement|momentanément|service) indisponible`,
  iberian:
    '(?:producido|ocurrido|ocurrió) un error|ocorreu um erro|error? (?:interno|inesperado)|(?:servicio no disponible|(?:serviço|sistema|temporariamente) indisponível)',
  other:
    'verificato un errore|errore interno|fout opgetreden|ett fel (?:har )?(?:uppstod|inträffat)|wystąpił błąd|došlo k chybě|hata oluştu|terjadi kesalahan',
  eastern:
    'произошла ошибка|ошибка сервера|временно недоступ\\p{L}+|сталася помилка|حدث خطأ|(?:服务器|系统)(?:内部)?(?:错误|繁忙|异常)|出错了|发生错误|エラーが発生|システムエラー|メンテナンス中|오류가 발생',
};

/** A heading that says no more than this. */
export const ERROR: Words = {
  all: 'error|oops|fehler|erreur|erro|errore|fout|fel|błąd|chyba|hiba|hata|ошибка|помилка|خطأ|错误|錯誤|エラー|오류',
};

export const NEEDS_SCRIPTS: Words = {
  en: `(?:enable|turn on|activate|requires?|needs?|without) javascript|javascript ${gap(2)}(?:required|disabled|enabled)|^loading(?: \\p{L}+)?\\W*$`,
  other: `javascript ${gap(3)}(?:aktivieren|activé|habilitado|attivato)|(?:aktivieren sie|active[rz]?|habilit[ea]r?|включите|启用) ?javascript|javascriptを有効|^(?:chargement|cargando|carregando|wird geladen|загрузка|加载中|読み込み中)\\W*$`,
};

/** Makes a sentence advice about what might happen, and not news of what did. */
export const CONDITION: Words = {
  en: 'if|when|unless|in case|should you|tips?|hint|example',
  western: 'falls|wenn|si|caso|se (?:non|não|você)|indien',
  eastern: 'если|jeśli|如果|若|場合',
};

/** The same, in languages that put it after the words that it governs. */
export const CONDITION_AFTER: Words = {
  ja: 'とき|時は|場合|なら',
  ko: '경우',
};

/** Places on a page that can be empty while the search is not. */
export const OTHER_EMPTY_PLACE: Words = {
  en: 'cart|basket|bag|wish ?list|compare|favou?rites|comments?|reviews?|notifications?|(?<!the )selected|filters? (?:found|match\\p{L}*)|recent|saved|history|suggestions?|exact|title matches|images? (?:available|not found)',
  western:
    'warenkorb|merkliste|panier|carrito|carrinho|carrello|winkelwagen|koszyk|kommentare|commentaires?|comentarios',
  eastern: 'корзин[аеы]|购物车|カート',
};
