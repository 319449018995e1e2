import type { Design } from './design.ts';
import type { Item } from './records.ts';
import type { SimulatedSite } from './site.ts';

/** The first and last day that date selects offer. */
const SELECTABLE_DAYS = { first: 7305, last: 22_279 };

/** Whether the narrowest query for one record, keywords aside, also matches another. */
function isAlike(design: Design, item: Item, other: Item): boolean {
  const isSelectAlike = design.selects.every(
    ({ kind }, index) =>
      kind === 'ignored' || item.choices[index] === null || item.choices[index] === other.choices[index],
  );
  const isUnselectable = design.dates?.format === 'selects' && (item.day ?? 0) < SELECTABLE_DAYS.first;
  const isDayAlike =
    item.day === null ||
    item.day === other.day ||
    (isUnselectable && other.day !== null && other.day < SELECTABLE_DAYS.first);
  const isFlagAlike =
    design.box === 'narrows'
      ? !item.isFlagged || other.isFlagged
      : design.box === null || item.isFlagged || !other.isFlagged;
  const isNameAlike = (): boolean =>
    design.names === null || other.name.toLowerCase().startsWith(item.name.toLowerCase());
  return (
    isSelectAlike && isDayAlike && isFlagAlike && (item.cents === null || item.cents === other.cents) && isNameAlike()
  );
}

/** Whether any query matches the record: a select that cannot be left blank never matches one without a value. */
export function isAskable({ selects }: Design, item: Item): boolean {
  return selects.every(({ kind }, index) => item.choices[index] !== null || (kind !== 'required' && kind !== 'forced'));
}

/** Whether the fields can put the record in a list that is within the cap. */
export function isSeparable({ design, items }: SimulatedSite, item: Item): boolean {
  return items.filter((other) => isAlike(design, item, other)).length <= design.cap;
}

/** Whether some query, in some order, shows the record. */
export function isReachable({ design, orders }: SimulatedSite, item: Item): boolean {
  const isRefusing = design.capKind === 'refusal' || design.capKind === 'mute';
  const shows = (list: Item[]): boolean => (isRefusing ? list.length <= design.cap : list.indexOf(item) < design.cap);
  const lists = orders.map((order) => order.filter((other) => isAlike(design, item, other)));
  const narrowed = lists.flatMap((list) =>
    item.words.map((word) => list.filter((other) => other.words.includes(word))),
  );
  return isAskable(design, item) && [...lists, ...narrowed].some(shows);
}
