import { InputError } from '../../core/errors.ts';
import { deleteHarvest, readHarvestRows } from '../../store/harvests.ts';
import { withStore } from '../../store/open.ts';

/** Erases one harvest from its store, and gives how many others that holds. Throws while any process runs it. */
export function removeHarvest(location: string, name: string): Promise<number> {
  return withStore(location, 'write', async (store) => {
    await store.claim(name);
    const [harvest] = await readHarvestRows(store.database, name);
    if (!harvest) throw new InputError(`The store ${store.label} holds no harvest named "${name}".`);
    await deleteHarvest(store.database, harvest.id);
    await store.clearFreeSpace();
    return (await readHarvestRows(store.database)).length;
  });
}
