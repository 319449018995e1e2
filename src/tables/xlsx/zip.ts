import { Zip, ZipDeflate } from 'fflate';
import { LimitError } from '../../core/errors.ts';

/** The sizes in a ZIP file have 32 bits. The library does not check, and would write a damaged file. */
const MOST_BYTES = 4_000_000_000;
/** XML shrinks nearly as well at this level as at the default, in much less time. */
const COMPRESSION_LEVEL = 3;

/** Some of the text of a file in an archive. The pieces of one file follow each other. */
export type Piece = [path: string, text: string];

/** The bytes of a ZIP archive, made as its pieces arrive. */
export async function* zip(pieces: AsyncIterable<Piece>): AsyncGenerator<Uint8Array> {
  const ready: Uint8Array[] = [];
  const archive = new Zip((error, chunk) => {
    if (error) throw error;
    ready.push(chunk);
  });
  let file: ZipDeflate | undefined;
  let size = 0;
  for await (const [path, text] of pieces) {
    if (file?.filename !== path) {
      file?.push(new Uint8Array(), true);
      file = new ZipDeflate(path, { level: COMPRESSION_LEVEL });
      archive.add(file);
    }
    const bytes = Buffer.from(text);
    size += bytes.length;
    if (size > MOST_BYTES) throw new LimitError('The table is too large for XLSX. Write CSV or Parquet instead.');
    file.push(bytes);
    yield* ready.splice(0);
  }
  file?.push(new Uint8Array(), true);
  archive.end();
  yield* ready;
}
