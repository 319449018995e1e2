// Invented registers of one kind, each with its own language, software and formats, whose fields are known.
import { pick, type Random, shuffled } from '../../src/core/random.ts';
import type { Row } from '../../src/core/row.ts';

const FIELDS = [
  'reference',
  'title',
  'date',
  'deadline',
  'authority',
  'status',
  'category',
  'amount',
  'address',
  'summary',
  'officer',
  'views',
] as const;
type Field = (typeof FIELDS)[number] | 'serial' | 'url';

/** The headers of each field, in the order above. Croatian, Lithuanian and Vietnamese are not in the matcher's lists. */
const LANGUAGES: Record<string, string> = {
  en: 'Ref|Notice ID|Tender No.|Solicitation #;Title|Subject|Opportunity|Description;Published|Date of issue|Posted on|Date;Deadline|Closing date|Due;Buyer|Agency|Organisation;Status|State;Type|Procedure;Value|Budget;Address|Place of work;Summary|Scope;Contact|Officer;Views',
  de: 'Aktenzeichen|Vergabe-Nr.|Kennziffer;Bezeichnung|Leistung|Titel;Veröffentlicht|Erschienen am|Datum;Angebotsfrist|Abgabe bis;Vergabestelle|Auftraggeber;Status;Verfahrensart|Typ;Auftragswert;Anschrift;Kurzbeschreibung;Ansprechpartner;Aufrufe',
  fr: 'Référence|N° de consultation;Objet|Intitulé;Publié le|Mise en ligne;Date limite|Remise des plis;Acheteur|Pouvoir adjudicateur;État;Procédure;Montant estimé;Adresse;Résumé;Interlocuteur;Vues',
  es: 'Expediente|Nº de licitación;Objeto del contrato|Nombre;Fecha de publicación|Fecha;Fin de plazo;Órgano de contratación;Estado;Tipo de contrato;Importe;Dirección;Descripción;Responsable;Visitas',
  pt: 'Edital|Nº/Ano|Processo;Objeto;Data de publicação|Data;Encerramento;Órgão|Unidade gestora;Situação;Modalidade;Valor estimado;Endereço;Resumo;Pregoeiro;Acessos',
  pl: 'Numer postępowania|Znak sprawy;Nazwa zamówienia|Przedmiot;Data publikacji;Termin składania;Zamawiający;Status;Tryb;Wartość;Adres;Opis;Osoba prowadząca;Odsłony',
  ru: 'Номер извещения|№;Наименование|Предмет закупки;Дата размещения;Окончание подачи;Заказчик;Статус;Способ;Начальная цена;Адрес;Описание;Исполнитель;Просмотры',
  ja: '案件番号;件名|案件名称;公告日;締切日;発注機関;状態;入札方式;予定価格;所在地;概要;担当者;閲覧数',
  hr: 'Evidencijski broj;Naziv;Objavljeno;Rok za dostavu;Naručitelj;Faza;Vrsta;Vrijednost;Mjesto;Sažetak;Osoba;Pregledi',
  lt: 'Pirkimo kodas;Pavadinimas;Paskelbta;Galioja iki;Pirkėjas;Būsena;Būdas;Vertė;Vieta;Aprašymas;Asmuo;Peržiūros',
  vi: 'Mã gói thầu;Tên gói thầu;Ngày đăng;Đóng thầu;Bên mời thầu;Trạng thái;Hình thức;Giá;Địa điểm;Tóm tắt;Người lập;Lượt xem',
};
const LETTERS: Record<string, string> = { ru: 'бвгдклмнпрст аеиоу', ja: '道路橋学校公園水管理設備 工事業務修繕' };
/** The share of the registers that have each field. */
const PRESENCE = [1, 1, 1, 0.5, 0.6, 0.5, 0.4, 0.3, 0.25, 0.2, 0.15, 0.1];
/** What Dredge calls a column that has no header. */
const GUESSES: Partial<Record<Field, string>> = {
  title: 'title',
  date: 'date',
  deadline: 'date',
  amount: 'price',
  summary: 'description',
  views: 'number',
  serial: 'rank',
  url: 'url',
};

export interface Register {
  columns: string[];
  /** The field that each column holds. */
  fields: Map<string, Field>;
  row: (index: number) => Row;
}

function valueMakers(random: Random, language: string): Record<Field, (index: number) => string> {
  const upTo = (count: number): number => Math.floor(random() * count);
  const one = <Item>(items: Item[]): Item => pick(random, items) as Item;
  const [consonants = '', vowels = ''] = (LETTERS[language] ?? 'bcdfgklmnprstv aeiou').split(' ');
  const gap = language === 'ja' ? '' : ' ';
  // Each register has words of its own, so no value or word is shared.
  const word = (): string =>
    Array.from({ length: gap ? 2 + upTo(3) : 1 }, () => one(consonants.split('')) + one(vowels.split(''))).join('');
  const words = Array.from({ length: 150 }, word);
  const phrase = (count: number): string =>
    Array.from({ length: count }, () => one(words))
      .join(gap)
      .replace(/^./, (first) => first.toUpperCase());
  const choice = (count: number, length: number): (() => string) => {
    const choices = Array.from({ length: count }, () => phrase(length + upTo(2)));
    return () => one(choices);
  };
  const pad = (number: number, width: number): string => String(number).padStart(width, '0');
  const [prefix, caption, titleWords] = [one(['PO', 'RFQ', 'ZP', 'T']), phrase(1), 2 + upTo(12)];
  const reference = one<(index: number) => string>([
    (index) => `${prefix}-2024-${pad(index + 17, 4)}`,
    (index) => `${index + 3}/2024`,
    (index) => `24/${pad(index * 3 + 1, 5)}/${prefix}`,
    (index) => String(5_400_000 + index * 37),
    (index) => String(800 + index * 2),
    (index) => `${caption} nº ${pad(index + 1, 3)}/2024`,
    (index) => `${prefix}.271.${index + 1}.2024`,
  ]);
  const dates = new Intl.DateTimeFormat(language, {
    timeZone: 'UTC',
    dateStyle: one(['short', 'medium', 'long'] as const),
    timeStyle: one([undefined, undefined, 'short'] as const),
  });
  const amounts = new Intl.NumberFormat(
    language,
    one([{ style: 'currency', currency: 'EUR' }, { minimumFractionDigits: 2 }] as const),
  );
  const day = (offset: number): string => dates.format(Date.UTC(2024, 0, offset + upTo(200), upTo(24)));
  return {
    reference,
    title: () => phrase(titleWords + upTo(titleWords)),
    date: () => day(1),
    deadline: () => day(40),
    authority: choice(one([5, 30, 400]), 2),
    status: choice(3, 1),
    category: choice(5, 1),
    amount: () => amounts.format(upTo(50_000_000) / 100),
    address: () => `${phrase(2)} ${1 + upTo(90)}, ${10_000 + upTo(80_000)} ${phrase(1)}`,
    summary: () => phrase(20 + upTo(25)),
    officer: choice(12, 2),
    views: () => String(upTo(900)),
    serial: (index) => String(index + 1),
    url: (index) => `https://${prefix}.example/notice/${9000 + index}`,
  };
}

/** Half of the registers have headers. The others have the names that Dredge gives to the parts of a card. */
export function inventRegister(random: Random): Register {
  const language = pick(random, ['en', 'en', 'en', ...Object.keys(LANGUAGES)]) ?? 'en';
  const headers = (LANGUAGES[language] ?? '').split(';').map((names) => pick(random, names.split('|')) ?? '');
  const present = FIELDS.filter((_, index) => random() < (PRESENCE[index] ?? 0));
  const lead = present.splice(0, random() < 0.7 ? 2 : 0);
  const order: Field[] = [...shuffled(random, lead), ...shuffled(random, present)];
  if (random() < 0.2) order.unshift('serial');
  if (random() < 0.8) order.push('url');
  const [hasHeaders, linksReference] = [random() < 0.5, random() < 0.35];
  const fields = new Map<string, Field>();
  for (const [place, field] of order.entries()) {
    const header = hasHeaders
      ? field === 'serial'
        ? 'No.'
        : headers[FIELDS.findIndex((each) => each === field)]
      : undefined;
    const linked = field === 'reference' ? 'title' : field === 'title' ? 'description' : undefined;
    const name = header ?? (linksReference ? linked : undefined) ?? GUESSES[field] ?? `field_${place + 1}`;
    fields.set(fields.has(name) ? `${name}_2` : name, field);
  }
  const makers = valueMakers(random, language);
  return {
    columns: [...fields.keys()],
    fields,
    row: (index) =>
      Object.fromEntries([...fields].map(([name, field]) => [name, random() < 0.02 ? null : makers[field](index)])),
  };
}
