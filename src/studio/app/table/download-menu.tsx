import type { JSX } from 'preact';
import type { HarvestView } from '../../contract.ts';
import { Menu } from '../parts/menu.tsx';

type Offer = [format: string, name: string, use: string];
type Group = [heading: string, offers: Offer[]];

const TABLES: Offer[] = [
  ['csv', 'CSV', 'opens anywhere'],
  ['xlsx', 'Excel', 'with the methods note'],
  ['tsv', 'TSV', 'parted by tabs'],
  ['json', 'JSON', 'one array'],
  ['jsonl', 'JSON Lines', 'a row on each line'],
  ['parquet', 'Parquet', 'typed columns'],
  ['sqlite', 'SQLite', 'ready for SQL'],
];
export const METHODS_NOTE: Offer = ['methods.html', 'Methods note', 'for your editor'];
const EVIDENCE: Offer[] = [
  METHODS_NOTE,
  ['report.json', 'Report', 'the verdict as data'],
  ['warc.gz', 'Web archive', 'every stored page'],
];

const DOCUMENTS: Offer = ['documents.zip', 'Documents', 'in one ZIP file'];
const RECIPE: Offer = ['recipe', 'Recipe', 'its settings, with no rows'];

/** What a harvest offers besides its table. */
export function extrasOf({ report, run }: HarvestView): Group[] {
  const evidence: Group = [
    'The evidence',
    report?.columns.includes('files_sha256') ? [...EVIDENCE, DOCUMENTS] : EVIDENCE,
  ];
  return run ? [evidence] : [evidence, ['To repeat or share it', [RECIPE]]];
}

interface DownloadMenuProps {
  /** Which rows a table will hold. */
  scope: string;
  extras: Group[];
  busy: boolean;
  onPick: (format: string) => void;
}

export function DownloadMenu({ scope, extras, busy, onPick }: DownloadMenuProps): JSX.Element {
  const groups: Group[] = [[scope, TABLES], ...extras];
  return (
    <Menu label="Download" icon="download" primary busy={busy}>
      {(close) =>
        groups.map(([heading, offers]) => (
          <div key={heading} role="group" aria-label={heading} class="menu-group">
            <p class="eyebrow">{heading}</p>
            {offers.map(([format, name, use]) => (
              <button
                key={format}
                type="button"
                class="menu-item"
                onClick={() => {
                  close();
                  onPick(format);
                }}
              >
                {name} <small>{use}</small>
              </button>
            ))}
          </div>
        ))
      }
    </Menu>
  );
}
