import type { JSX } from 'preact';
import { counted } from '../../../core/describe.ts';
import type { DatabaseKind, FoundDatabase } from '../../../index.ts';
import type { Manners } from '../../contract.ts';
import { Icon } from '../parts/icon.tsx';
import { linkTo } from '../routes.ts';
import { siteOf, type Tone } from '../wording.ts';

const KINDS: Record<DatabaseKind, [label: string, tone: Tone]> = {
  search: ['Search form', 'busy'],
  list: ['List', 'busy'],
  script: ['Interactive list', 'busy'],
  download: ['File', 'good'],
  link: ['On another site', 'plain'],
  news: ['News', 'plain'],
  'site-search': ['Search of the whole site', 'plain'],
};

/** A link to a file on the site. Its address is the site's word, so only a web address is taken. */
function FileLink({
  url,
  class: look,
  children,
}: {
  url: string;
  class?: string;
  children: JSX.Element | string;
}): JSX.Element | null {
  if (!/^https?:\/\//i.test(url)) return null;
  return (
    <a class={look} href={url} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}

function Database({ database, manners }: { database: FoundDatabase; manners?: Manners }): JSX.Element {
  const { url, kind, title, fields, columns, size, form, exports } = database;
  const [label, tone] = KINDS[kind];
  const name = title || siteOf(url);
  const draft = { url, manners, form: kind === 'search' ? (form ?? undefined) : undefined, isMeant: kind !== 'link' };
  return (
    <li>
      <div>
        <h3>{name}</h3>
        <p class="tags">
          <span class={`pill ${tone}`}>{label}</span>
          {size && `${size.precision === 'exact' ? '' : `${size.precision} `}${counted(size.count, 'record')}`}
          <small>{siteOf(url)}</small>
        </p>
        {columns.length > 0 && <p class="aside">Columns: {columns.join(', ')}</p>}
        {fields.length > 0 && <p class="aside">Searched by: {fields.join(', ')}</p>}
        {exports.length > 0 && (
          <p class="aside tags">
            The site also offers it as a file:
            {exports.map((file) => (
              <FileLink key={file.url} url={file.url}>
                {file.caption || file.format || 'File'}
              </FileLink>
            ))}
          </p>
        )}
      </div>
      {kind === 'download' ? (
        <FileLink class="button" url={url}>
          <>
            <Icon name="download" />
            Get the file<span class="unseen">: {name}</span>
          </>
        </FileLink>
      ) : (
        <a class="button" href={linkTo({ screen: 'setup', draft })}>
          Choose<span class="unseen">: {name}</span>
          <Icon name="forward" />
        </a>
      )}
    </li>
  );
}

export function Databases({ databases, manners }: { databases: FoundDatabase[]; manners?: Manners }): JSX.Element {
  return (
    <ul class="card databases">
      {databases.map((database) => (
        <Database key={`${database.kind} ${database.url} ${database.form}`} database={database} manners={manners} />
      ))}
    </ul>
  );
}
