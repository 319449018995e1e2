import { createRequire } from 'node:module';

/** The version of this release of Dredge. */
export const { version: RELEASE }: { version: string } = createRequire(import.meta.url)('../../package.json');
