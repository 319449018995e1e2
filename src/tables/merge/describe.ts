import { seededRandom } from '../../core/random.ts';
import type { OutputRow } from '../../core/row.ts';
import {
  addToSketch,
  type ColumnType,
  createColumnReader,
  formatColumnType,
  profileOf,
  type Sketch,
} from '../../core/values/index.ts';
import { listValue } from '../survey.ts';
import { cellOf, type Table } from '../table.ts';
import { GUESSED_NAME, kindOf, meaningOf, type SourceColumn, textsIn, wordsOfHeader } from './column.ts';
import { giveRoles } from './roles.ts';

const SAMPLE_ROWS = 200;
const LONGEST_EXAMPLE = 60;

interface Known {
  /** The type that a map sets for a column. */
  typeOf?: (column: string) => ColumnType | undefined;
  /** Columns that are not the register's, and so play no part in it. */
  foreign?: string[];
}

/** Reads a table once, in bounded memory. */
export async function describeTable(
  source: string,
  table: Table,
  { typeOf, foreign = [] }: Known = {},
): Promise<{ columns: SourceColumn[]; rows: number }> {
  const watched = table.columns.map((name) => {
    const set = typeOf?.(name);
    const sketch: Sketch = [];
    return {
      name,
      sketch,
      inferred: createColumnReader(),
      set,
      reader: set && createColumnReader(set),
      hasLists: false,
    };
  });
  const random = seededRandom(1);
  const [sample, firstRows]: [OutputRow[], OutputRow[]] = [[], []];
  let rows = 0;
  for await (const batch of table.rows()) {
    for (const row of batch) {
      const place = rows++ < SAMPLE_ROWS ? sample.length : Math.floor(random() * rows);
      if (place < SAMPLE_ROWS) sample[place] = rows > SAMPLE_ROWS ? structuredClone(row) : row;
      if (rows <= SAMPLE_ROWS / 4) firstRows.push(row);
      for (const column of watched) {
        const cell = cellOf(row, column.name);
        if (cell === null) continue;
        column.hasLists ||= Array.isArray(cell);
        for (const text of listValue(cell)) {
          column.inferred.add(text);
          column.reader?.add(text);
          addToSketch(column.sketch, text);
        }
      }
    }
  }

  const layout = table.columns.join('\n');
  const columns = watched.map(({ name, sketch, inferred, set, reader, hasLists }): SourceColumn => {
    const texts = textsIn(sample, name);
    const profile = profileOf(texts);
    const kind = kindOf(profile, texts, wordsOfHeader(name).join(' '));
    // A saved map holds the inferred types, and those are no orders from the user.
    const isChanged = set && formatColumnType(set) !== formatColumnType(inferred.reading().type);
    const reading = ((isChanged && reader) || inferred).reading();
    const example = texts[0]?.slice(0, LONGEST_EXAMPLE) ?? null;
    const named = { source, name, words: wordsOfHeader(name), isGuess: GUESSED_NAME.test(name), layout };
    const column: SourceColumn = {
      ...named,
      kind,
      meaning: null,
      role: null,
      claims: {},
      profile,
      sketch,
      reading,
      hasLists,
      example,
    };
    // Strings that are cut from a file's text keep all of it in memory, and copies do not.
    return structuredClone({ ...column, meaning: meaningOf(column, texts) });
  });
  giveRoles(
    columns.filter(({ name }) => !foreign.includes(name)),
    sample,
    firstRows,
  );
  return { columns, rows };
}
