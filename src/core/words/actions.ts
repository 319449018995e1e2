import type { Words } from './match.ts';

/** Searching, as a button, label, name or address says it. */
export const SEARCH: Words = {
  en: '(?!research)[a-z]{0,20}(?:search|srch)[a-z]{0,20}|find|finder|look ?up|query|locate',
  de: '[a-zäöü]{0,20}such(?:e|en|begriffe?|wort|text|feld|formular)|finden|recherchieren|abfragen?',
  fr: '(?:re)?cherche[rz]?|trouve[rz]|interroger',
  es: 'busca(?:r|dor)?|busque|b[uú]squedas?|consultar?|encontrar|localizar',
  pt: 'pesquis(?:ar?|e)|procurar?',
  it: '(?:ri)?cerca(?:re)?|trova',
  nl: 'zoek[a-z]{0,12}|vind(?:en)?',
  sv: 'sök(?:a|ning|ord)?|søg(?:ning)?|søk|sok|hae|haku|etsi',
  pl: '(?:wy)?szuk[a-z]{1,8}|znajdź|(?:vy)?hled(?:at|ej|ání)|(?:vy)?hľad[a-zť]{1,4}|pretra[gž][a-z]{1,4}|traži|(?:po)?išči',
  hu: 'keres(?:és|ő|es)?|caut[aă](?:re)?|căutare|otsi|meklēt|ieškoti|paieška',
  tr: 'ara(?:ma)?|sorgula|bul',
  id: 'cari|pencarian|tìm(?: kiếm)?|tra cứu',
  ru: 'поиск[а-я]{0,3}|найти|искать|ищем|подобрать|пошук|знайти|шукати|търс(?:и|ене)|претрага|(?:пре)?тражи|poisk',
  el: 'αναζ[ηή]τηση|εύρεση',
  ar: '(?:ال|ا)?بحث|جستجو|חיפוש|חפש|खोज(?:ें)?|ค้นหา',
  zh: '搜索|搜尋|搜寻|查询|查詢|检索|檢索|查找|搜',
  ja: '検索|探す|さがす|照会|kensaku',
  ko: '검색|조회|찾기',
  other: 'leita?|chwilio|cuardaigh|bilatu|kërko|fittex|tafuta|hanapin|барај|іздеу|ძებნა|ძიება|որոնել|অনুসন্ধান|தேடு|تلاش',
};

/** Buttons that may mention searching, and lead somewhere else than to the results. */
export const DETOUR: Words = {
  en: 'advanced|help|tips|history|lucky|export|download|print|csv|excel|pdf',
  other: 'erweiterte?|avancée|avan[zç]a[dt]a|uitgebreid|расширенный|高级|進階|詳細|상세',
};

/** Showing or narrowing a list. */
export const SHOW: Words = {
  en: 'filters?|refine|show|view|display|list|browse|results?|run (?:query|report|sql)',
  de: 'filtern|(?:an)?zeigen|ergebnisse|treffer',
  fr: 'filtrer|affiner|afficher|voir|résultats',
  es: 'filtrar|filtros?|mostrar|ver|listar|resultados|exibir',
  it: 'filtra|mostra|visualizza|risultati',
  nl: 'filteren|toon|tonen|visa|filtrera|vis|näytä',
  pl: 'filtruj|pokaż|zobrazit|listele|filtrele',
  ru: 'показать|фильтр(?:овать)?|показати',
  zh: '筛选|篩選|显示|顯示',
  ja: '絞り込[みむ]|表示',
  ko: '보기|필터',
};

/** Captions that ask for something, which may be a list of records or else a quote or a code. */
export const ASK: Words = {
  en: 'get|verify|check|generate|retrieve|fetch',
  de: '(?:über)?prüfen|abrufen|ermitteln',
  fr: 'vérifier|consulter|obtenir|générer',
  es: 'verificar|comprobar|obtener|generar|gerar|verifica|estrai',
  pl: 'sprawdź|ověřit|ellenőrzés|lekérdez[a-zé]{0,2}|getir|controleer|opvragen',
  ru: 'проверить|получить|сформировать|перевірити',
  zh: '核查|查验|查驗',
};

/** Captions that say only "do it", and leave the rest to the form. */
export const PROCEED: Words = {
  en: 'go|ok|submit(?: query| form)?|apply|enter|continue|start|proceed|run|execute',
  de: 'los|(?:ab)?senden|abschicken|anwenden|ausführen|starten',
  fr: 'valider|envoyer|lancer|appliquer|soumettre',
  es: 'ir|enviar|aplicar|continuar',
  it: 'vai|invia|applica',
  nl: 'ga|verzenden|verstuur|toepassen|skicka',
  pl: 'wyślij|zastosuj|odeslat|gönder',
  ru: 'ок|отправить|применить|выполнить|перейти',
  zh: '提交|确定|確定|执行',
  ja: '送信|実行',
  ko: '확인|실행',
};

/** The caption of a button that leads from one step of a form to the next. */
export const ONWARD: Words = {
  en: 'continue|next(?: step)?|proceed',
  de: 'weiter|fortfahren',
  fr: 'continuer|suivant|poursuivre',
  es: 'continuar|siguiente|seguinte|próximo',
  it: 'avanti|continua|prosegui',
  nl: 'volgende|verder|doorgaan|fortsätt|nästa|neste',
  pl: 'dalej|pokračovat|devam',
  ru: 'далее|продолжить',
  zh: '下一步|继续|繼續',
  ja: '次へ|進む',
  ko: '다음|계속',
};

/** Beside another button this empties the form. On its own under a text box, it searches. */
export const NEW_SEARCH: Words = {
  en: 'new (?:search|query)',
  other: 'neue suche|nouvelle recherche|nueva búsqueda|nova (?:pesquisa|consulta)|nuova ricerca|новый поиск',
};

/** Emptying a form, or leaving it. */
export const CLEAR: Words = {
  en: 'clear|reset|cancel|close|start (?:over|again)',
  de: 'zurücksetzen|leeren|abbrechen|schließen',
  fr: 'réinitialiser|annuler|fermer',
  es: 'limpiar|restablecer|cancelar|limpar',
  it: 'azzera|pulisci|annulla|reimposta',
  nl: 'wissen|annuleren|rensa|nulstil|tyhjennä',
  pl: 'wyczyść|anuluj|temizle',
  ru: 'очистить|сброс(?:ить)?|отмена',
  zh: '重置|清空|清除|重填|取消',
  ja: 'クリア|リセット|キャンセル',
  ko: '초기화|취소',
};

/** Answering a cookie banner or terms of use. */
export const CONSENT: Words = {
  en: 'cookies?|accept|agree|consent|reject|decline|allow all|got it',
  de: 'akzeptieren|zustimmen|einverstanden|ablehnen',
  fr: 'accepter?|refuser',
  es: 'acepto|rechazar|aceito|aceitar|concordo',
  it: 'accett[ao]|rifiuta',
  nl: 'accepteren|akkoord|weigeren|godkänn|akceptuj[ęe]?',
  ru: 'принять|принимаю|согласен',
  zh: '同意|接受',
  ko: '동의',
};

/** Destroying something, or ending a login. No other word beside these makes them harmless. */
export const DESTROY: Words = {
  en: 'delete|remove|^drop$|drop (?:table|view|index|column|database|selected)|(?:table|view|index|column) drop|truncate|destroy|erase|purge|trash|(?:log|sign) ?(?:out|off)|unsubscribe|(?:and|&) replace|replace all',
  de: 'löschen|loeschen|entfernen|abmelden|ausloggen',
  fr: 'supprimer|effacer|d[ée]connexion|(?:se )?déconnecter',
  es: 'eliminar|borrar|cerrar sesi[oó]n|desconectar(?:se)?|salir|suprimeix|desconnecta|surt|finalitza la sessió',
  pt: 'excluir|deletar|apagar|remover|sair|terminar sessão',
  it: 'elimina|cancella|rimuovi|esci|disconnetti',
  nl: 'verwijder(?:en)?|uitloggen|afmelden|ta bort|radera|slet|slett|logg?a? (?:u[td]|af)|poista|kirjaudu ulos',
  pl: 'usuń|wyloguj|(?:s|z|vy)maza[tť]|odhlási[tť]|(?:iz|o)briši|odjav[ai]',
  baltic: '(?:iš)?trinti|atsijungti|dzēst|iziet|kustuta|logi välja',
  other:
    'sil|çıkış|oturumu kapat|törlés|kilépés|kijelentkezés|[șş]terge(?:re)?|deconectare|ie[șş]ire|hapus|padam|keluar|xóa|xoá|đăng xuất|thoát',
  ru: 'удалить|стереть|выйти|выход|видалити|вийти|изтри(?:й|ване)|изход|излизане|(?:из|о)бриши|одјав[аи]',
  el: 'διαγραφή|σβήσιμο|αποσύνδεση',
  ar: 'ا?حذف|(?:ال)?خروج|מחק|מחיקה|התנתק|יציאה|ลบ|ออกจากระบบ|हटाए[ँं]|लॉग[- ]?आउट',
  zh: '删除|刪除|退出|注销|登出',
  ja: '削除|ログアウト',
  ko: '삭제|로그아웃',
};

export const LOG_IN: Words = {
  en: '[a-z]{0,12}(?:login|logon|signin)[a-z]{0,12}|(?:log|sign) (?:in|on)|authenticate',
  de: 'anmeld(?:en|ung)|einloggen',
  fr: 'connexion|connecter|identifier-vous|s.identifier',
  es: 'iniciar sesi[oó]n|ingresar|acceder|entrar|acessar',
  it: 'accedi|entra',
  nl: 'inloggen|aanmelden|logg?a? inn?d?|kirjaudu',
  pl: 'zaloguj|přihlásit|giriş|belépés|masuk|đăng nhập',
  ru: 'войти|вход|авторизация|увійти|вхід',
  el: 'σύνδεση|είσοδος',
  ar: '(?:ال)?دخول|ورود|התחבר(?:ות)?|เข้าสู่ระบบ',
  zh: '登录|登入|登陆|登錄',
  ja: 'ログイン',
  ko: '로그인',
};

/** Any other change: joining, buying, posting, editing. */
export const CHANGE: Words = {
  en: `save|edit|modify|alter|rename|insert|create|add|clone|duplicate|move|merge|revert|rollback|restore|undo|upload|\
publish|approve|reply|vote|send|sign ?up|subscribe|enrol+|donate|pay|buy|check ?out|renew|apply (?:now|for)|\
place (?:an? )?(?:order|hold|bid)|(?:order|book|join|register) now|mark as|^empty$`,
  de: 'speichern|bearbeiten|ändern|hinzufügen|erstellen|hochladen|registrieren|abonnieren|kaufen|bestellen|warenkorb|buchen|abstimmen|eintragen',
  fr: 'enregistrer|modifier|ajouter|créer|publier|inscrire|inscription|abonner|acheter|commander|payer|panier|réserver|voter',
  es: 'guardar|editar|modificar|añadir|agregar|crear|publicar|registrar(?:se|me)?|regístrate|suscrib[a-z]{2,6}|comprar|pagar|carrito|reservar|votar|comentar',
  pt: 'salvar|gravar|alterar|adicionar|criar|cadastr(?:ar|e|o)|assinar|inscrever|carrinho',
  it: 'salva|modifica|aggiungi|crea|registrati|iscriviti|acquista|compra|carrello|prenota|vota',
  nl: 'opslaan|bewerken|wijzigen|toevoegen|registreren|inschrijven|kopen|winkelwagen|spara|lagre|köp|prenumerera|tallenna',
  pl: 'zapisz|edytuj|dodaj|zarejestruj|kup|zamów|koszyka?|uloži[tť]|koupit|shrani|pohrani|sačuvaj',
  other: 'kaydet|kaydol|ekle|satın al|simpan|lưu|mentés|salvează|išsaugoti|saglabāt|salvesta',
  ru: 'сохранить|изменить|редактировать|добавить|создать|(?:за)?регистр[а-я]{3,10}|подписаться|купить|заказать|оформить|оплатить|корзин[уа]|голосовать|ответить|зберегти|купити|запази|сачувај',
  el: 'αποθήκευση|εγγραφή|αγορά|καλάθι',
  ar: 'ا?حفظ|تعديل|إضافة|اشترك|شراء|ثبت|ذخیره|שמור|שמירה|הרשמה|บันทึก',
  zh: '保存|儲存|编辑|編輯|修改|添加|新增|订阅|訂閱|购买|購買|购物车|支付|发表|发布|投票',
  ja: '編集|追加|購入|カート|申し?込',
  ko: '저장|수정|추가|가입|구독|구매|장바구니|결제',
};

/** Changes whose words also name what a database holds, as in "Register search" and "Post Office". */
export const CHANGE_OR_THING: Words = {
  en: 'post|(?:pre-?)?order|book|register|comment|reserve|import|update|join|purchase|change|confirm|follow|watch|like',
  id: 'daftar',
  zh: '注册|註冊',
  ja: '更新|登録|注文|投稿|予約',
  ko: '등록|주문',
};

/** Keeping a search, or passing its results on. Records have such things too, so these only raise a doubt. */
export const KEEP: Words = {
  en: 'e-?mail|alerts?|notify|share|bookmark|favou?rites?|remember',
  other: 'merken|benachrichtig[a-z]{1,5}|alert[ae]s?|avisar|подписка',
};

/** Drawing a list again, on a form that is known to be a search. */
export const REFRESH: Words = {
  en: 'update|refresh',
  other: 'aktualisieren|actualiser|mettre à jour|actualizar|atualizar|aggiorna|bijwerken|обновить|更新',
};

/** Phrases that hold a word of change and only arrange or refresh a list. */
export const ARRANGE: Words = {
  en: 'order(?:ed)? ?by|sort|(?:asc|desc|reverse)[a-z]* order|post ?(?:code|back)|(?:update|add) (?:search|results?|filters?|list|view)',
};

/** How programmers name a call that reads, besides the words for searching and showing. */
export const FETCH: Words = {
  en: 'get|fetch|load|read|count',
};

/** How they name one that writes, besides the words for a change. Drawing a list again is no writing. */
export const WRITE: Words = {
  en: '^(?:set|put|update|upsert|replace|toggle|mark|cancel)(?= (?!.*(?:page|grid|table|map|filter|list|result|sort|range|view)))|cart|basket|wish ?list',
};

/** The names of parameters whose value says what the server is to do. */
export const COMMAND_NAMES: Words = {
  en: '_?(?:action|act|do|op|operation|cmd|command|task|method|mode|func|function|event|route|dispatch|intent)',
  other: 'aktion|befehl|acci[oó]n|a[cç][aã]o|opera(?:ci[oó]n|[cç][aã]o|zione)|opération|comando|azione|actie|akcja',
};

/** What a site keeps for a user from one visit to the next. */
export const SETTINGS: Words = {
  en: 'settings|preferences?|prefs?',
  western: 'einstellungen|préférences|preferencias|preferências|impostazioni|instellingen|ustawienia',
};
