import type { Field, Query } from '../../core/query.ts';
import { AT_LEAST, AT_MOST, EQUAL_TO } from '../../core/words/operators.ts';
import { operatorOf, textBoxesOf } from './fields.ts';
import { holdsDates, type RangeFields } from './ranges.ts';

/** A range whose ends are boxes with operators, and the settings of those. */
export type OperatorRange = RangeFields & { settings: Query };

/** Whether two boxes are in rows of a query builder that differ only in their numbers. */
function areAlike(left: Field, right: Field): boolean {
  return left.hint === right.hint && left.name.replace(/\d+/g, '') === right.name.replace(/\d+/g, '');
}

/** The ranges that operators make of boxes: both ends from two rows alike, then one end, then one day. */
export function comparisonsOf(fields: Field[]): OperatorRange[] {
  const settingFor = (box: Field, words: typeof AT_LEAST): Query | undefined => {
    const operator = operatorOf(fields, box);
    const choice = operator?.choices?.find(({ label, setting }) => words.test(label) || words.test(String(setting)));
    return operator && choice && { [operator.name]: choice.setting };
  };
  const boxes = textBoxesOf(fields);
  return boxes.flatMap((box, index) => {
    const [least, most, equal] = [AT_LEAST, AT_MOST, EQUAL_TO].map((words) => settingFor(box, words));
    const other = boxes.slice(index + 1).find((each) => areAlike(box, each));
    const otherMost = other && settingFor(other, AT_MOST);
    const ways = [
      least && otherMost && { from: [box], to: [other], settings: { ...least, ...otherMost } },
      least && { from: [box], to: [], settings: least },
      most && { from: [], to: [box], settings: most },
      equal && holdsDates(box) ? { from: [box], to: [box], settings: equal } : undefined,
    ];
    return ways.flatMap((way) =>
      way ? [{ id: [box.name, ...Object.values(way.settings)].join(' '), label: box.label, ...way }] : [],
    );
  });
}
