import { lstat, realpath } from 'node:fs/promises';
import { join, relative, resolve, sep } from 'node:path';
import { InputError } from '../core/errors.ts';

/** A file's own name: no folder, no leading dot, and nothing that a file system reads as more than a name. */
const PLAIN_NAME = /^[\p{L}\p{N}][\p{L}\p{N} ._-]{0,99}$/u;

/** The one folder that an agent may use. It reads only the kinds of file that a tool is for, and overwrites none. */
export interface Workspace {
  /** The real path of a file in the folder or below it. */
  existing(path: string, endings: string[]): Promise<string>;
  /** The path for a file directly in the folder that is not there yet. */
  fresh(name: string, endings: string[]): Promise<string>;
  /** The path of a store directly in the folder, whether or not it is there yet. */
  store(harvest: string): Promise<string>;
}

function requireEnding(path: string, endings: string[]): void {
  if (endings.some((ending) => path.toLowerCase().endsWith(ending))) return;
  throw new InputError(`"${path}" cannot be used here. Name a file that ends in ${endings.join(' or ')}.`);
}

function requirePlain(name: string): void {
  if (!PLAIN_NAME.test(name))
    throw new InputError(`"${name}" is not a plain name. Use letters, digits, "-", "_" and ".".`);
}

export async function openWorkspace(given: string): Promise<Workspace> {
  const folder = await realpath(given).catch(() => null);
  if (!folder || !(await lstat(folder)).isDirectory()) {
    throw new InputError(`${given} is not a folder. Name the folder that the agent may use, or none for this one.`);
  }
  const isInside = (path: string): boolean =>
    path.startsWith(join(folder, sep)) &&
    !relative(folder, path)
      .split(sep)
      .some((step) => step.startsWith('.'));

  return {
    async existing(path, endings) {
      requireEnding(path, endings);
      const real = await realpath(resolve(folder, path)).catch(() => null);
      // One message for both cases, so that it tells nothing of what lies outside.
      if (!real || !isInside(real)) {
        throw new InputError(
          `There is no file "${path}" in ${folder}. Only that folder is read, without its hidden files.`,
        );
      }
      requireEnding(real, endings);
      return real;
    },
    async fresh(name, endings) {
      requirePlain(name);
      requireEnding(name, endings);
      const path = join(folder, name);
      if (await lstat(path).catch(() => null))
        throw new InputError(`"${name}" exists, and is not overwritten. Choose a new name.`);
      return path;
    },
    async store(harvest) {
      requirePlain(harvest);
      const path = join(folder, `${harvest}.dredge`);
      if ((await lstat(path).catch(() => null))?.isSymbolicLink()) {
        throw new InputError(`The store of "${harvest}" is a link to another place, which is not followed.`);
      }
      return path;
    },
  };
}
