import type { JSX } from 'preact';
import { counted } from '../../../core/describe.ts';
import type { MappedColumn, MergeReport } from '../../../index.ts';
import { type Match, place } from './mapping.ts';

interface CellProps {
  match: Match;
  source: string;
  /** All of that source's columns. */
  columns: MappedColumn[];
  onPick: (column: string | null) => void;
}

function Cell({ match, source, columns, onPick }: CellProps): JSX.Element {
  const member = match.members.find((each) => each.source === source);
  const isDoubtful = member?.doubtful && match.members.length > 1;
  return (
    <td class={member ? (isDoubtful ? 'doubtful' : '') : 'unmatched'}>
      <select
        aria-label={`Column of ${source} for ${match.name}`}
        value={columns.findIndex(({ column }) => column === member?.column)}
        onChange={({ currentTarget }) => onPick(columns[Number(currentTarget.value)]?.column ?? null)}
      >
        {/* A column is never left out, so the only one of a match has nowhere to go. */}
        {!(member && match.members.length === 1) && <option value={-1}>None</option>}
        {columns.map(({ column }, index) => (
          <option key={column} value={index}>
            {column}
          </option>
        ))}
      </select>
      {member && (
        <small title={member.example ?? ''}>
          {isDoubtful && <span class="pill fair">Check this</span>} {member.example ?? 'Empty in every row'}
        </small>
      )}
    </td>
  );
}

interface MatchingProps {
  report: MergeReport;
  matches: Match[];
  onChange: (matches: Match[]) => void;
}

/** A row for each column of the merged table, which shows what each harvest puts into it. */
export function Matching({ report: { sources, mapping }, matches, onChange }: MatchingProps): JSX.Element {
  const rename = (id: number, name: string): void =>
    onChange(matches.map((match) => (match.id === id ? { ...match, name } : match)));
  const merged = sources.filter(({ verdict }) => verdict !== 'failed');
  return (
    <div class="scrolls">
      <table class="matching">
        <thead>
          <tr>
            <th scope="col">In the one table</th>
            {merged.map(({ name, records, verdict }) => (
              <th key={name} scope="col">
                {name}
                <small>
                  {counted(records, 'row')}, {verdict}
                </small>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {matches.map((match, index) => (
            <tr key={match.id}>
              <td>
                <input
                  aria-label={`Name of column ${index + 1}`}
                  value={match.name}
                  onInput={({ currentTarget }) => rename(match.id, currentTarget.value)}
                />
              </td>
              {merged.map(({ name }) => (
                <Cell
                  key={name}
                  match={match}
                  source={name}
                  columns={mapping.filter(({ source }) => source === name)}
                  onPick={(column) => onChange(place(matches, match.id, name, column))}
                />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
