import { existsSync, readdirSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { scratchFolder } from '../../test/support/command.ts';
import { openStore } from './open.ts';

const OPEN_FILES = '/proc/self/fd';

function filesOpenIn(folder) {
  const links = readdirSync(OPEN_FILES).map((name) => join(OPEN_FILES, name));
  return links.flatMap((link) => (existsSync(link) ? readlinkSync(link) : [])).filter((to) => to.startsWith(folder));
}

test.runIf(existsSync(OPEN_FILES))(
  'for Windows, a closed store is not held open, and an unused one is removed',
  async () => {
    const folder = scratchFolder();
    const path = join(folder, 'a.dredge');
    const store = await openStore(path, 'write');
    expect(filesOpenIn(folder)).toContain(path);
    const platform = vi.spyOn(process, 'platform', 'get').mockReturnValue('win32');
    onTestFinished(() => platform.mockRestore());
    await store.close();
    expect(filesOpenIn(folder)).toEqual([]);
    expect(existsSync(path)).toBe(false);
  },
);
