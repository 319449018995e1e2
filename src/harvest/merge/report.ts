import { countsOf, groupBy } from '../../core/collections.ts';
import type { Coverage } from '../../core/coverage.ts';
import { counted, describeGap, describeQueries, describeVerdict } from '../../core/describe.ts';
import { Status } from '../../core/errors.ts';
import { sumOf } from '../../core/statistics.ts';
import type { MappedColumn } from '../../tables/merge/index.ts';
import { type Note, userQueryLines } from '../output/methods-note.ts';
import type { QueryAccount } from '../report.ts';

/** What one source brought to a merged table. */
export interface SourceReport {
  /** Its value in the column `source`. */
  name: string;
  location: string;
  /** A table file does not say how complete it is, so its verdict is `unknown`. */
  verdict: Coverage['verdict'] | 'unknown' | 'failed';
  records: number;
  /** The address that was harvested, and the harvest's own account. Null for a file, or a source that failed. */
  url: string | null;
  coverage: Coverage | null;
  /** Why it failed or stopped short. */
  message: string | null;
  /** What became of the user's queries there. */
  queries?: QueryAccount;
}

/** The account of a merge. */
export interface MergeReport {
  /** 4 if a source failed or is incomplete. */
  status: Status;
  /** That of the weakest source. */
  verdict: Exclude<SourceReport['verdict'], 'failed'>;
  /** True only if every source is. */
  complete: boolean;
  records: number;
  columns: string[];
  sources: SourceReport[];
  mapping: MappedColumn[];
}

export function reportOf(sources: SourceReport[], columns: string[], mapping: MappedColumn[]): MergeReport {
  const verdicts = new Set(sources.map(({ verdict }) => (verdict === 'failed' ? 'incomplete' : verdict)));
  const verdict = (['incomplete', 'unknown', 'estimated'] as const).find((each) => verdicts.has(each)) ?? 'complete';
  const status = verdict === 'incomplete' ? Status.incomplete : Status.done;
  return {
    status,
    verdict,
    complete: verdict === 'complete',
    records: sumOf(sources, ({ records }) => records),
    columns,
    sources,
    mapping,
  };
}

export function describeSource({ verdict, coverage, records, message, queries }: SourceReport): string {
  if (verdict === 'failed') return `Failed, so it has no rows here. ${message}`;
  if (!coverage) return `${counted(records, 'row')} from a file, which does not say how complete it is.`;
  return [describeVerdict(coverage, records), queries ? describeQueries(queries) : [], message ?? []].flat().join(' ');
}

/** The verdict on the whole, such as `Incomplete: 980 rows from 3 sources (2 complete, 1 failed).` */
export function describeMerge({ verdict, records, sources }: MergeReport): string {
  const lead = {
    complete: 'Complete',
    estimated: 'Estimated',
    incomplete: 'Incomplete',
    unknown: 'Not known to be complete',
  }[verdict];
  const counts = [...countsOf(sources.map((source) => source.verdict))].map(([each, count]) => `${count} ${each}`);
  return `${lead}: ${counted(records, 'row')} from ${counted(sources.length, 'source')} (${counts.join(', ')}).`;
}

/** For each merged column, where it comes from. Sources that call it the same are listed together. */
export function describeMapping(mapping: MappedColumn[]): [merged: string, origins: string[]][] {
  return [...groupBy(mapping, ({ merged }) => merged)].map(([merged, members]) => {
    const alike = groupBy(members, ({ column, doubtful }) => `"${column}"${doubtful ? ' (doubtful)' : ''}`);
    return [
      merged,
      [...alike].map(([label, columns]) => `${label} in ${columns.map(({ source }) => source).join(', ')}`),
    ];
  });
}

/** How a merged table was made and how far it can be trusted, as labelled lines that an editor can read. */
export function mergeNote(report: MergeReport, notices: string[]): [label: string, text: string][] {
  const method =
    'Dredge put the rows of each source one after another, and matched their columns by names and values. ' +
    'Dates and amounts were read in each source’s format and written in one. Other values are as the sources had them.';
  return [
    ['Method', method],
    ['Verdict', describeMerge(report)],
    ...report.sources.map((source): [string, string] => {
      const { url, location, coverage } = source;
      const evidence = coverage ? [coverage.basis, ...coverage.gaps.map((gap) => `Gap: ${describeGap(gap)}`)] : [];
      return [`Source “${source.name}”`, [`${url ?? location}:`, describeSource(source), ...evidence].join(' ')];
    }),
    ...report.sources.flatMap(
      ({ name, queries }): Note =>
        (queries ? userQueryLines(queries).slice(1) : []).map(([label, text]) => [`${label} in “${name}”`, text]),
    ),
    ...describeMapping(report.mapping).map(([merged, origins]): [string, string] => [
      `Column “${merged}”`,
      origins.join('; '),
    ]),
    ...notices.map((notice): [string, string] => ['Notice', notice]),
  ];
}
