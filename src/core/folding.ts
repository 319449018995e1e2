/** Text as most searches compare it, without case or accents: "Málaga" is "malaga". */
export function folded(text: string): string {
  return text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
}

/** The code points of zero in the Arabic, Persian, Devanagari, Bengali and Thai scripts. */
const ZEROS = [0x660, 0x6f0, 0x966, 0x9e6, 0xe50];

function toAsciiDigit(digit: string): string {
  const code = digit.charCodeAt(0);
  return String(code - (ZEROS.findLast((zero) => zero <= code) ?? 0));
}

export function withAsciiDigits(text: string): string {
  return text.replace(/[٠-٩۰-۹०-९০-৯๐-๙]/g, toAsciiDigit);
}
