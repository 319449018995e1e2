import type { Words } from './match.ts';

/** What a cell says in place of a number or a date that it does not have. */
export const NO_VALUE: Words = {
  en: `n[/.]? ?a|n[/.] ?[dk]|none|null|nil|nan|unknown|missing|undisclosed|tb[acd]|no (?:data|date|value)|\
not (?:applicable|available|known|stated|given|specified|provided|reported|recorded|disclosed|set)`,
  de: String.raw`k\. ?a|keine?(?: angaben?)?|unbekannt|entfällt`,
  fr: String.raw`n[/.] ?c|néant|aucune?|inconnue?|sans objet|s[/.] ?[od]|non (?:disponible|renseignée?|communiquée?)`,
  es: 'ningun[oa]|desconocid[oa]|sin (?:datos?|fecha)|no (?:aplica|disponible|consta)',
  pt: 'nenhuma?|não (?:informad[oa]|se aplica|disponível)|sem (?:dados|data)',
  it: 'nessun[oa]|sconosciut[oa]|non disponibile',
  nl: String.raw`n\.?v\.?t|geen|onbekend`,
  sv: 'saknas|okänd|ukjent|ukendt|ei tiedossa',
  pl: 'brak(?: danych)?|nie dotyczy|neuvedeno',
  ru: 'н/д|нет(?: данных)?|не указан[оа]?|немає',
  ja: 'なし|不明|該当なし',
  zh: '无|無|暂无|未知',
  ko: '없음',
};
