// Several sites into one file: each is harvested into a store of its own, and the stores are merged.
import { InputError } from '../core/errors.ts';
import { splitExtension } from '../harvest/definition.ts';
import {
  checkMerge,
  type MergeOptions,
  type MergeResult,
  mergeSources,
  NothingToMerge,
} from '../harvest/merge/merge.ts';
import type { MergeInput } from '../harvest/merge/sources.ts';
import { formatOf } from '../tables/index.ts';
import { isOneFile, makeFolders, type Outcome, type SharedSettings, type SiteSettings } from './sites.ts';

/** The merge that some options ask for, checked before any site is asked. Null where each site gets its own table. */
export async function planOneTable(
  sources: string[],
  { output, report, note, meta, map, saveMap, queries }: SharedSettings & Pick<MergeOptions, 'map' | 'saveMap'>,
): Promise<MergeOptions | null> {
  if (!isOneFile(output) || formatOf(output) === 'warc') {
    if (map ?? saveMap)
      throw new InputError('A map is for one table of all the sites. Name that with -o, as in -o all.csv.');
    return null;
  }
  const own = { report: isOneFile(report) ? report : undefined, note: isOneFile(note) ? note : undefined };
  const options = { output, ...own, meta, map, saveMap };
  await makeFolders(options);
  await checkMerge(options, [...sources, queries]);
  return options;
}

/** A site's settings without the files that are written once for all. */
export function withoutSharedFiles(
  { output = '', ...site }: SiteSettings,
  { report, note }: MergeOptions,
): SiteSettings {
  return {
    ...site,
    store: site.store ?? `${splitExtension(output)[0]}.dredge`,
    report: report ? undefined : site.report,
    note: note ? undefined : site.note,
  };
}

export async function writeOneTable(
  outcomes: Map<SiteSettings, Outcome & { report: unknown }>,
  sites: SiteSettings[],
  options: MergeOptions,
): Promise<(MergeResult & { notices: string[] }) | null> {
  const inputs = sites.map((site): MergeInput => {
    const outcome = outcomes.get(site);
    const failure = outcome?.report ? undefined : (outcome?.message ?? undefined);
    return { store: site.store ?? '', harvest: site.harvest, failure };
  });
  const notices: string[] = [];
  try {
    return { ...(await mergeSources(inputs, { ...options, onNotice: (notice) => notices.push(notice) })), notices };
  } catch (error) {
    if (error instanceof NothingToMerge) return null;
    throw error;
  }
}
