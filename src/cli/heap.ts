/** How far the heap may outgrow what is in use before it is swept. Where memory is plentiful, V8 allows 300. */
const HEAP_GROWTH_PERCENT = 50;

/** Keeps a long command's memory near what it needs. It concerns the whole process, so the library never does this. */
export async function restrainHeap(): Promise<void> {
  const { setFlagsFromString } = await import('node:v8');
  setFlagsFromString(`--heap-growing-percent=${HEAP_GROWTH_PERCENT}`);
  // The first pages are kept, from which V8 would conclude that the trees of all the others belong in the old heap.
  setFlagsFromString('--no-allocation-site-pretenuring');
}
