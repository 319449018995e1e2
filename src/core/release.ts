import { createRequire } from 'node:module';

/** The version of this release of Dredge. The package is asked for by name, since the benchmarks are built to another depth. */
export const { version: RELEASE }: { version: string } = createRequire(import.meta.url)('dredge-cli/package.json');
