import { own } from '../../core/collections.ts';
import { type ColumnChoices, choiceFor, isDropped, isNameFor } from '../../recipe/columns.ts';
import { keyColumnsOf } from '../run/choices.ts';
import { columnChoicesOf, FILE_COLUMNS, ownColumnsOf, type RunState, tableColumnsOf } from '../state.ts';

/**
 * What a saved recipe says of columns: the harvest's choices, with the names in `wanted` laid over its table's. A recipe
 * can leave a column out only by dropping it.
 */
export function columnsForFile(
  state: RunState,
  wanted: Record<string, string | null>,
  onNotice?: (message: string) => void,
): Omit<ColumnChoices, 'aliases'> {
  const { rename, type, drop } = columnChoicesOf(state);
  const { columns: shown } = tableColumnsOf(state);
  const all = ownColumnsOf(state);
  const columns = all.flatMap((column) => {
    const name = choiceFor(rename, column) ?? column;
    return shown.includes(name) ? [{ column, name, wish: own(wanted, name) }] : [];
  });
  const needed = [
    'url',
    ...keyColumnsOf(state),
    ...state.linked.childTables.flatMap((child) => [child.name, ...child.columns]),
    ...FILE_COLUMNS,
    ...columns.filter(({ wish }) => wish !== null).map(({ column }) => column),
  ];
  const unwanted = columns.filter(({ wish }) => wish === null);
  const going = unwanted.filter(({ column }) => !needed.some((each) => isDropped([column], each)));
  const staying = unwanted.filter((each) => !going.includes(each));
  const listed = (some: typeof columns): string => some.map(({ name }) => name).join(', ');
  if (going.length > 0) onNotice?.(`Whoever runs the recipe will never store these hidden columns: ${listed(going)}.`);
  if (staying.length > 0) onNotice?.(`The recipe cannot leave out these hidden columns: ${listed(staying)}.`);

  // A choice for a column of another wrapper, or of the site as it was, would stop a first run.
  const mayTurnUp = !state.planned || (state.details && state.linked.columns.length === 0);
  const present = (choice: Record<string, string>): [string, string][] =>
    Object.entries(choice).filter(([name]) => mayTurnUp || all.some((column) => isNameFor(name, column)));
  const renamed = columns.flatMap(({ column, name, wish }) => (wish && wish !== name ? [[column, wish] as const] : []));
  const kept = present(rename).filter(([name]) => !renamed.some(([column]) => isNameFor(name, column)));
  return {
    rename: Object.fromEntries([...kept, ...renamed.filter(([column, name]) => column !== name)]),
    type: Object.fromEntries(present(type)),
    drop: [...drop, ...going.map(({ column }) => column)],
  };
}
