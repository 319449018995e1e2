import type { JSX } from 'preact';
import { Menu } from '../parts/menu.tsx';

type Offer = [format: string, name: string, use: string];

const TABLES: Offer[] = [
  ['csv', 'CSV', 'opens anywhere'],
  ['xlsx', 'Excel', 'with the methods note'],
  ['tsv', 'TSV', 'parted by tabs'],
  ['json', 'JSON', 'one array'],
  ['jsonl', 'JSON Lines', 'a row on each line'],
  ['parquet', 'Parquet', 'typed columns'],
  ['sqlite', 'SQLite', 'ready for SQL'],
];
const EVIDENCE: Offer[] = [
  ['methods.html', 'Methods note', 'for your editor'],
  ['report.json', 'Report', 'the verdict as data'],
  ['warc.gz', 'Web archive', 'every stored page'],
];

interface DownloadMenuProps {
  /** Which rows a table will hold. */
  scope: string;
  busy: boolean;
  onPick: (format: string) => void;
}

export function DownloadMenu({ scope, busy, onPick }: DownloadMenuProps): JSX.Element {
  const groups: [string, Offer[]][] = [
    [scope, TABLES],
    ['The evidence', EVIDENCE],
  ];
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
