// Finds the cases of test/cases/batch-N, and builds their sites. Paths start from the project's root.
import { readdirSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import * as kit from './kit.ts';
import type { Site } from './site.ts';

const FOLDER = resolve('test/cases');

export interface Case {
  name: string;
  batch: string;
  file: string;
}

export function allCases(): Case[] {
  const batches = readdirSync(FOLDER).flatMap((folder) => /^batch-(\d+)$/.exec(folder)?.[1] ?? []);
  return batches.flatMap((batch) => {
    const folder = join(FOLDER, `batch-${batch}`);
    const files = readdirSync(folder).filter((file) => file.endsWith('.mjs'));
    return files.map((file) => ({ name: basename(file, '.mjs'), batch, file: join(folder, file) }));
  });
}

export function caseNamed(name: string): Case {
  const found = allCases().find((known) => known.name === name);
  if (!found) throw new Error(`No case in test/cases is named ${name}.`);
  return found;
}

/** A new site each time, as sites keep state. `plain` leaves out the behaviour that the case is about. */
export async function buildSite({ file }: Case, plain = false): Promise<Site> {
  const module: { default: (h: typeof kit & { plain: boolean }) => Site } = await import(pathToFileURL(file).href);
  return module.default({ ...kit, plain });
}
