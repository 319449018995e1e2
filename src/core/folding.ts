/** Text as most searches compare it, without case or accents: "Málaga" is "malaga". */
export function folded(text: string): string {
  return text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();
}
