import type { Query } from '../../core/query.ts';
import type { Json } from '../../core/row.ts';
import type { Source } from '../../core/source.ts';
import type { Session } from '../../net/index.ts';
import type { RowReader } from '../../extract/index.ts';

/** What it takes to open a site. */
export interface SourceOptions {
  session: Session;
  /** The address that the user gave. */
  url: string;
  reader: RowReader;
  /** The form to use, by the number that `inspect` shows. Left out, the search form is chosen. */
  form?: number;
  /** Settings as the user typed them: a field by name or label, an option by value or label. */
  pinned: Query;
  /** The user consents to the site's terms of use. */
  acceptTerms?: boolean;
  /** What `memory()` gave in an earlier run on the same address. */
  memory?: Json;
  /** Told what the user should know, in a sentence. */
  onNotice: (message: string) => void;
}

/** A source, with what opening it found out. */
export interface OpenedSource extends Source {
  /** The pinned settings that are fields, by name and value. The source itself applies those of hidden fields. */
  readonly pinned: Query;
  /** What a later run need not find out again. It is small, and holds no session state. */
  memory(): Json;
}
