import type { Row } from '../core/row.ts';
import type { AnchorIndex } from './anchor-index.ts';
import { anchorsOf, type IdentityRule, wholeText } from './rule.ts';

/** An anchor with this many records, such as the key "n/a", tells nothing. Comparing with them all would be quadratic. */
const CROWD = 50;

/** Where to look for a record, and where to file it. */
export interface Filing {
  sought: string[];
  filed: string[];
}

/** Once an anchor is crowded, further records go under their whole text in its place. */
export function filingOf(index: AnchorIndex, rule: IdentityRule, values: Row): Filing {
  const anchors = anchorsOf(rule, values);
  const roomy = anchors.filter((anchor) => index.find([anchor]).length < CROWD);
  if (roomy.length === anchors.length) return { sought: anchors, filed: anchors };
  const whole = wholeText(rule, values);
  return { sought: [...anchors, whole], filed: [...roomy, whole] };
}
