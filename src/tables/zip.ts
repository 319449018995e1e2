import { Zip, ZipDeflate } from 'fflate';
import { LimitError } from '../core/errors.ts';

/** The sizes in a ZIP file have 32 bits. The library does not check, and would write a damaged file. */
const MOST_BYTES = 4_000_000_000;
/** And the number of its files has 16. */
const MOST_FILES = 65_535;
/** Text shrinks nearly as well at this level as at the default, in much less time. */
const COMPRESSION_LEVEL = 3;

/** Some of a file in an archive. The pieces of one file follow each other. */
export type ZipChunk = [path: string, content: string | Uint8Array];

/** The bytes of a ZIP archive, made as its pieces arrive. `tooLarge` is what the user is told past the format's limits. */
export async function* zip(pieces: AsyncIterable<ZipChunk>, tooLarge: string): AsyncGenerator<Uint8Array> {
  const ready: Uint8Array[] = [];
  const archive = new Zip((error, chunk) => {
    if (error) throw error;
    ready.push(chunk);
  });
  let file: ZipDeflate | undefined;
  let [size, files] = [0, 0];
  for await (const [path, content] of pieces) {
    if (file?.filename !== path) {
      file?.push(new Uint8Array(), true);
      file = new ZipDeflate(path, { level: COMPRESSION_LEVEL });
      archive.add(file);
      files++;
    }
    const bytes = Buffer.from(content);
    size += bytes.length;
    if (size > MOST_BYTES || files > MOST_FILES) throw new LimitError(tooLarge);
    file.push(bytes);
    yield* ready.splice(0);
  }
  file?.push(new Uint8Array(), true);
  archive.end();
  yield* ready;
}
