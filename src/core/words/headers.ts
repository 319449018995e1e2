import type { Words } from './match.ts';

// What the headers of registers call their columns. They are matched without accents, as whole words; `*` stands for
// any letters, as compounds and endings need.

/** Says nothing of a column: a name that a program gave it by its place. */
export const UNNAMED =
  /^(?:(?:field|text|col|column|unnamed|var|attr|data field|feld|spalte|campo|champ|colonne|kolom|[a-mo-z]) ?\d*(?: url)?|\d*)$/;

export const DATE_HEADER: Words = {
  en: 'dated?|published|issued|posted|deadline',
  other: '*datum|dato|fecha|data|дата|tarih*|tanggal|ngay|paiva*|ημερομηνια|日|날짜|일자|تاريخ|วันที่',
};

/** What a column of dates is the date of. */
export const DATE_OF = {
  birth: {
    en: 'birth*|born|dob',
    de: 'geb(?:urt*|oren)|geboorte*',
    romance: 'naissance|nacimiento|nasc*',
    ru: 'рожден*',
  },
  end: {
    en: 'expir*|ends?|ending|until|to$|thru|through|due|deadline|clos*|renew*|terminat*|revok*|lapse*',
    de: '*frist*|ablauf*|bis|*ende|abgabe*|verval*|eind*|sluit*|tot$|sista|slut*|maaraaika',
    romance:
      '*limite|echeance|cloture|fin|fim|fine|venc*|caduc*|cierre|hasta|plazo|prazo|validade|encerr*|scadenza|termine?',
    slavic: 'wazn*|lhuta|do$|оконч*|срок*|до$|завершен*',
    asian: '期限|締切|截止|終了|마감|만료|bitis|akhir',
  },
  update: {
    en: 'updat*|modif*|chang*|amend*',
    de: '*ander(?:t|ung*)|aktualis*|gewijzigd',
    romance: 'a[ct]+ualiz*|aggiorn*|mise a jour',
    other: 'обнов*|измен*|更新',
  },
  decision: {
    en: 'deci[ds]*|determin*|judg*|award*|ruling',
    de: 'entscheid*|beschlu*|urteil*|beslu*',
    romance: 'resoluc*|sentenc*|adjudic*|julgamento',
    other: 'решени*|判決|裁判',
  },
  start: {
    en: 'issu*|grant*|publi*|post*|receiv*|regist*|fil(?:ed|ing)|lodg*|submit*|creat*|start*|from|since|effective|open*|introduc*|licen[cs]ed|approved',
    de: 'veroffentl*|erteil*|ausgestellt|ausstell*|eing(?:ang*|etragen)|bekannt*|beginn|ab|verleend|afgifte*|ontvang*|gepubl*|julkais*',
    romance: 'deliv*|depot|debut|emis*|expedi*|conce[sd]*|inicio|inizio|alta|pubbl*|rilasci*|abertura',
    slavic: 'wydan*|oglosz*|zverejn*|*публик*|размещ*|выдач*|регистр*|начал*',
    asian: '公告|公示|发布|發布|掲載|交付|登録|공고|등록|yayin*|terbit',
  },
} satisfies Record<string, Words>;

/** In order: a header means the first of these that it names and that its values fit. */
export const HEADERS = {
  serial: { en: 'rank|row|s[lr]? no|sno|serial no|position', other: 'lfd*|lp|п п|序号|序號|순번|stt|sira' },
  phone: { en: '*phone*|tel|mobile|fax', other: 'tele[fp]on*|телефон|電話|电话|전화' },
  postcode: { en: 'post ?code|postal*|zip*', other: 'plz|postleitzahl|cep|cap|cp|индекс|郵便番号|邮编' },
  size: { en: 'size|bytes', other: 'gro(?:ss|ß)e|taille|tamanh?o|dimensione|grootte|размер|サイズ|大小' },
  amount: {
    en: 'amount|fees?|price|cost|value|fine|penalty|budget|sum|total|paid',
    de: '*betrag|*gebuhr*|*preis|*wert|kosten|*summe|bedrag|prijs|waarde|leges|belopp',
    romance:
      'montant|prix|frais|cout|tarif*|redevance|import[eo]|monto|precio|preco|prezzo|valore?|presupuesto|ta[sx]+a',
    other: 'kwota|cena|oplata|wartosc|сумма|цена|стоимость|金額|金额|価格|금액|tutar|nilai',
  },
  status: {
    en: '*status|stage|standing|outcome',
    de: 'stand|zustand|stav|stan|tila',
    romance: 'statut|etat|estado|estatus|situac*|stato|fase',
    other: 'статус|состояние|стан|状態|状況|状态|狀態|상태|durum*',
  },
  category: {
    en: '*type|categor*|class*|kind|section|sector|profession|procedure',
    de: '*typ|art|*sart|*kategori*|rubrik|soort',
    romance: 'tipo*|nature(?:za)?|modalidade?|rubrique|clase|procedimiento',
    other: 'rodzaj|druh|тип|вид|категор*|種別|種類|区分|类型|类别|類別|구분|유형|turu|jenis',
  },
  address: {
    en: '*address|addr|street|location|premises',
    de: '*adres*|anschrift|stra(?:ss|ß)e|standort|locatie|osoite',
    romance: 'direccion|domicilio|ubicacion|endereco|morada|indirizzo',
    other: 'адрес*|住所|所在地|地址|주소|alamat',
  },
  town: {
    en: 'city|town|municipality|locality|parish|suburb|village',
    de: 'ort|stadt|gemeinde|*plaats|gemeente|kommune?|kunta',
    romance: 'ville|comm?une|ciudad|municipio|localidade?|cidade|citta',
    other: 'miasto|miejscowosc|obec|город|місто|市区町村|城市|sehir|kota',
  },
  region: {
    en: 'county|region*|provinc*|district|state',
    other: '*kreis|bundesland|regiao|wojewodztwo|kraj|регион|область|都道府県|地区|지역',
  },
  country: { en: 'country|nation*', other: 'land|pays|pais|paese|страна|国家|국가' },
  officer: {
    en: 'officer|inspector|agent|judge|examiner|contact',
    other: '*bearbeiter*|richter|prufer|inspecteur|juge|juez|relator|ponente|судья',
  },
  authority: {
    en: 'authority|agency|department|buyer|ministry|court|council|committee|office|entity|purchaser|issuer',
    de: '*behorde|*stelle|auftraggeber|amt|*gericht|*dienst',
    romance:
      'autori[td]a*|autorite|acheteur|organ(?:o|ismo|isme)|orgao|entidade?|ente|stazione|tribunale?|juridiction|dependencia',
    other: 'zamawiajacy|zadavatel|organ|заказчик|замовник|орган|суд|機関|机关|機關|单位|기관|kurum|instansi',
  },
  party: {
    en: 'holder|licen[cs]ee|applicant|owner|company|business|firm|operator|supplier|vendor|contractor|organi[sz]ation|registrant|establishment',
    de: '*inhaber*|antragsteller*|firma|unternehmen|betrieb|betreiber|*houder|aanvrager|bedrijf*',
    romance:
      'titulaire|titular|titolare|demandeur|solicitante|requerente|richiedente|entreprise|societe|empresa|impresa|ra[zgi]+[aoe]+n?e? sociale?|raison sociale',
    other: 'wnioskodawca|podmiot|заявитель|организаци*|владелец|申請者|事業者|企业|업체',
  },
  reference: {
    en: 'id|identifier|ref|reference|number|no|num|nbr|code|key|case|docket|citation|licen[cs]e|permit|credential|registration|application',
    de: '*nummer|*nr|*zeichen|az|*kennung|kenmerk|*numero|tunnus',
    romance:
      'n|nº|nro|numar*|referencia|riferimento|identifi*|codi(?:go|ce)|expediente|dossier|processo|protocol*|folio|edital|cig',
    slavic: 'numer|sygnatura|znak|cislo|znacka|*szam|номер|код|αριθμ*',
    other: '番号|编号|編號|案号|案號|文号|번호|nomor|kode|sayi*|رقم|เลขที่',
  },
  description: {
    en: 'descr*|desc|summary|abstract|details|snippet|excerpt|synopsis',
    de: '*beschreibung|*schrijving|beskriv*|kuvaus',
    other: 'resum[eo]n?|opis|popis|описание|概要|内容|摘要|aciklama',
  },
  title: {
    en: 'title|subject|headline|heading|caption|proposal|name|matter',
    de: '*titel|betreff|*bezeichnung|*gegenstand|*vorhaben|*name|onderwerp|*naam|namn|navn|tittel|otsikko|nimi',
    romance:
      'titre|intitule|objet|libelle|nom|titulo|objeto|asunto|assunto|ementa|denomina*|nombre|nome|titolo|oggetto|titlu|denumire*',
    slavic: 'tytul|nazwa|przedmiot|nazev|predmet|targy*|назв*|наименован*|заголовок|предмет|тема|τιτλος|θεμα',
    other: '件名|名称|名稱|題名|标题|標題|タイトル|案件名|제목|공고명|baslik|konu|adi|judul|nama|عنوان',
  },
  note: {
    en: 'notes?|remarks?|comments?|conditions',
    other: '*merkung*|hinweis*|observa[ct]*|remarques?|uwagi|примечани*|備考|备注|비고',
  },
} satisfies Record<string, Words>;

/** The words of a street address, in its values. */
export const STREET: Words = {
  en: 'street|st|road|rd|avenue|ave|lane|ln|drive|dr|close|way|blvd|boulevard|place|terrace|crescent|gardens|highway|hwy',
  de: '*stra(?:ss|ß)e|*str|*weg|*platz|*gasse|*allee|*straat|*laan|*gatan|*vagen|*vej|*katu',
  romance: 'rue|chemin|calle|avenida|av|plaza|rua|via|viale|piazza',
  slavic: 'ul|ulica|ул|улица|вул',
};

/** What a search may ask of a person, which the headers of lists seldom part from other names. */
export const NAMES = {
  'given name': {
    en: '(?:first|given|fore|christian) ?names?|fname',
    other: 'vorname|voornaam|fornamn|fornavn|etunimi|prenom|nombre de pila|primeiro nome|imie|имя|^名$',
  },
  surname: {
    en: '(?:last|family|sur) ?names?|lname',
    other:
      '(?:nach|familien|zu)name|achternaam|efternamn|e[ft]ternavn|sukunimi|nom de famille|apellidos?|sobrenome|cognome|nazwisko|prijmeni|фамилия|soyad*|^姓$',
  },
  name: {
    en: 'names?|fullname|person|people|party|defendant|plaintiff',
    other:
      'naam|namn|navn|nimi|nom|nombre|nome|nume|nazwa|jmeno|nazev|nev|фио|наименование|氏名|名前|名称|姓名|이름|nama|الاسم',
  },
} satisfies Record<string, Words>;

/** The words for a reference number that do not say what it is the number of. */
export const NUMBER: Words = {
  en: 'id|identifier|ref|reference|number|no|num|nbr|code|key',
  other: '*nummer|*nr|*zeichen|n|nº|nro|numero|numer|referenz|referenc[ei]a?|codi(?:go|ce)|номер|番号|编号|번호|nomor',
};

/** Marks a column as the user's own, which no site knows of. */
export const OWN: Words = {
  en: 'our|my|own|internal|client|crm|row',
  other: 'unsere?|meine?|intern[eao]?|eigene?|notre|nuestr[oa]|noss[oa]|nostr[oa]|ons|onze',
};
