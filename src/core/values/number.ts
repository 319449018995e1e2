/** The mark before the fraction. The other of the two may group thousands. */
export type DecimalMark = '.' | ',';

/** No number that a person reads is longer, and the limit keeps the patterns quick on prose. */
const LONGEST_NUMBER = 40;

function numberPattern(decimal: DecimalMark): RegExp {
  const separator = String.raw`[${decimal === '.' ? ',' : '.'}'’ \u00a0\u2009\u202f]`;
  const thousands = String.raw`[1-9]\d{0,2}(?<group>${separator})\d{3}(?:\k<group>\d{3})*`;
  const lakhs = String.raw`[1-9]\d?(?:,\d{2})+,\d{3}`;
  const whole = decimal === '.' ? String.raw`\d+|${thousands}|${lakhs}` : String.raw`\d+|${thousands}`;
  return new RegExp(String.raw`^(?<sign>[-+−])?(?<whole>${whole})(?:[${decimal}](?<fraction>\d+))?$`);
}

const PATTERNS = { '.': numberPattern('.'), ',': numberPattern(',') };

/**
 * The number that a whole text spells, such as `-5`, `1,234.5`, `1.234,5` or `1 234`; otherwise null.
 * Without a `decimal` mark, a text that reads both ways (`1,234`) is read as in English.
 */
export function parseNumber(text: string, decimal?: DecimalMark): number | null {
  if (decimal === undefined) return parseNumber(text, '.') ?? parseNumber(text, ',');
  if (text.length > LONGEST_NUMBER) return null;
  const parts = PATTERNS[decimal].exec(text.trim())?.groups;
  if (!parts?.whole) return null;
  const size = Number(`${parts.whole.replace(/\D/g, '')}.${parts.fraction ?? ''}`);
  return parts.sign && parts.sign !== '+' && size !== 0 ? -size : size;
}
