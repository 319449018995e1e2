import type { Page } from '../../html/page.ts';
import { viewOf } from '../../html/view.ts';
import type { Heading } from '../lists/heading-lines.ts';
import { headingsOf } from '../lists/headings.ts';
import type { Period } from '../outline/dates.ts';
import { outlineOf } from '../outline/outline.ts';
import type { Siblings } from '../outline/part.ts';
import { type RecordField, NO_MARKUP, plainField, ScopePrefix, titleOfScope } from './field.ts';
import type { Alignment } from './slots.ts';

const PERIODS: Period[] = ['date', 'month', 'year'];
const GROUP_NAMES = ['group', 'subgroup'];

/** Each record's fields, followed by the headings that it stands under. */
export function withHeadings(
  { slots }: Alignment,
  page: Page,
  runs: Siblings[],
  records: RecordField[][],
): RecordField[][] {
  const scopes = new Map<Heading['level'], string>();
  const known = slots
    .filter(({ scope }) => scope.startsWith(ScopePrefix.heading))
    .map(({ scope, style }): Heading => {
      const level = PERIODS.find((period) => period === titleOfScope(scope)) ?? style;
      scopes.set(level, scope);
      return { text: '', style, level };
    });
  const fieldOf = ({ text, style, level }: Heading): RecordField => {
    let scope = scopes.get(level);
    if (!scope) {
      const count = [...scopes.keys()].filter((other) => typeof other === 'number').length;
      scope = ScopePrefix.heading + (typeof level === 'string' ? level : (GROUP_NAMES[count] ?? `group ${count + 1}`));
      scopes.set(level, scope);
    }
    return plainField(scope, [text], { ...NO_MARKUP, style });
  };
  const headings = headingsOf(viewOf(page), outlineOf(page), runs, known);
  return records.map((fields, index) =>
    headings[index]?.length ? [...fields, ...headings[index].map(fieldOf)] : fields,
  );
}
