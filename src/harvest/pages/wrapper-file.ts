import { writeAtomically } from '../../tables/index.ts';
import { formatWrapper, parseWrapper, type Wrapper } from '../../extract/wrapper/index.ts';
import { readInputFile } from './page-file.ts';

/** Reads a wrapper file, and checks it against its schema. */
export async function readWrapperFile(path: string): Promise<Wrapper> {
  return parseWrapper(new TextDecoder().decode(await readInputFile(path)), path);
}

export function writeWrapperFile(path: string, wrapper: Wrapper): Promise<void> {
  return writeAtomically(path, formatWrapper(wrapper));
}
