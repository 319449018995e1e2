import type { Json } from '../../../core/row.ts';
import type { RowReader } from '../../index.ts';
import type { Wrapper } from '../model.ts';

export interface SiteReaderOptions {
  /** What an earlier reader's `save` gave. */
  saved?: Json;
  /** The user's wrapper. Without one, the records are discovered. */
  wrapper?: Wrapper;
  /** Takes secrets out of a page before it is kept as a sample. Samples are compressed, so it cannot be done later. */
  redact?: (text: string) => string;
}

/** The harvest's reader: it verifies each page, and repairs or refuses one of a new design. */
export interface SiteReader extends RowReader {
  /** The user's wrapper, or one that gives what was discovered. Null before any results, or if no wrapper gives them. */
  wrapper(): Wrapper | null;
}
