import * as words from '../core/words/fields.ts';
import { anyOf, containing } from '../core/words/match.ts';
import type { Element } from '../html/tree.ts';
import type { ControlIndex } from './control-index.ts';

/** A unit may have "from" or "until" joined to it, but no other letters: 日まで is a unit, and 日期 is a label. */
const opensWithUnit = containing({
  all: String.raw`^[(（]?(${anyOf(words.UNIT)})[)）]?(?=$|[^\p{L}\p{N}]|から|${anyOf(words.FROM)}|${anyOf(words.TO)})`,
});

/** The unit written after a control on its line, as in "[ ] km" or "[ ]年 [ ]月", and the text after that. */
export function unitAfter({ steps, places }: ControlIndex, control: Element): { unit: string; rest: string } | null {
  const place = places.get(control) ?? Number.NaN;
  const [own, after] = [steps[place], steps[place + 1]];
  if (!after?.text || after.line !== own?.line) return null;
  const [whole, unit] = opensWithUnit.exec(after.text) ?? [];
  if (!whole || !unit) return null;
  const rest = after.text.slice(whole.length).trim();
  // In "年 [ ] 月 [ ]" and "Days: [ ]" the same words lead up to their boxes.
  let first = place;
  while (steps[first - 2]?.text === null && steps[first - 2]?.line === own.line) first -= 2;
  const lead = steps[first - 1]?.line === own.line ? (steps[first - 1]?.text ?? '') : '';
  const isLabel = /^[:：]/.test(rest) || (/\p{L}/u.test(unit) && opensWithUnit.exec(lead)?.[0] === lead);
  return isLabel ? null : { unit, rest };
}
