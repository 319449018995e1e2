import type { JSX } from 'preact';
import { Callout } from '../parts/feedback.tsx';
import { Icon } from '../parts/icon.tsx';
import { type Lesson, withCell, withoutColumn, withoutRecord, withRecord } from './lesson.ts';

interface ExamplesProps {
  lesson: Lesson;
  /** The page that is shown. */
  page: number;
  onChange: (lesson: Lesson) => void;
}

function Introduction(): JSX.Element {
  return (
    <ol class="steps">
      <li>
        <strong>Click each value of one record</strong> on the page. For a part of a text, select it, or double-click a
        word.
      </li>
      <li>
        <strong>Check the rows</strong> that Dredge then finds. Click one that is wrong to put it right.
      </li>
      <li>
        <strong>Apply it</strong> to the whole harvest. The stored pages are read again, and the site is not asked.
      </li>
    </ol>
  );
}

function CellRow({ lesson, column, onChange }: Omit<ExamplesProps, 'page'> & { column: number }): JSX.Element {
  const name = lesson.columns[column] ?? '';
  const cell = lesson.records[lesson.record]?.cells[column] ?? [];
  const isActive = lesson.column === column;
  return (
    <li class={isActive ? 'cell-row active' : 'cell-row'}>
      <input
        class="column-name"
        aria-label={`Name of column ${column + 1}`}
        value={name}
        onInput={({ currentTarget }) =>
          onChange({ ...lesson, columns: lesson.columns.with(column, currentTarget.value) })
        }
      />
      <input
        aria-label={`Value of ${name}`}
        placeholder={isActive ? 'Click it on the page' : 'No value'}
        value={cell.map(({ text }) => text).join('; ')}
        onFocus={() => onChange({ ...lesson, column })}
        onInput={({ currentTarget: { value } }) =>
          onChange(withCell(lesson, column, value ? [{ ...cell[0], text: value }] : []))
        }
      />
      <button
        type="button"
        class="bare"
        aria-label={`Remove the column ${name}`}
        onClick={() => onChange(withoutColumn(lesson, column))}
      >
        <Icon name="close" />
      </button>
    </li>
  );
}

function Example({ lesson, page, onChange }: ExamplesProps): JSX.Element {
  const addsColumn = lesson.column === lesson.columns.length;
  return (
    <>
      <div class="buttons">
        <div class="tabs" role="group" aria-label="Examples">
          {lesson.records.map((_, record) => (
            <button
              key={record}
              type="button"
              aria-label={`Example ${record + 1}`}
              aria-pressed={record === lesson.record}
              onClick={() => onChange({ ...lesson, record, column: null })}
            >
              {record + 1}
            </button>
          ))}
        </div>
        <button type="button" onClick={() => onChange(withRecord(lesson, page))}>
          <Icon name="plus" />
          Another record
        </button>
        <button type="button" class="link" onClick={() => onChange(withoutRecord(lesson))}>
          Drop this one
        </button>
      </div>
      <ul class="cell-rows">
        {lesson.columns.map((_, column) => (
          <CellRow key={column} lesson={lesson} column={column} onChange={onChange} />
        ))}
      </ul>
      <button
        type="button"
        class="new-column"
        aria-pressed={addsColumn}
        onClick={() => onChange({ ...lesson, column: lesson.columns.length })}
      >
        {addsColumn ? 'The next value that you click is a new column' : 'Add a column'}
      </button>
    </>
  );
}

/** The records that the user has pointed out, one at a time. */
export function Examples({ doubts, ...props }: ExamplesProps & { doubts: string[] }): JSX.Element {
  return (
    <section class="card examples" aria-labelledby="examples">
      <h2 id="examples">Your examples</h2>
      {props.lesson.records.length === 0 ? <Introduction /> : <Example {...props} />}
      <Callout tone="plain" text={doubts.join('\n')} />
      <p class="aside">
        Ctrl-click or ⌘-click adds one more value to a cell. By keyboard, the arrows move through the page and Enter
        picks.
      </p>
    </section>
  );
}
