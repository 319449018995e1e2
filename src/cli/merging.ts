import { counted } from '../core/describe.ts';
import { describeMapping, describeMerge, describeSource, type MergeOptions, type MergeResult } from '../index.ts';
import { say } from './terminal.ts';

/** Says where each column went, where the table went, and how complete it and each of its sources is. */
export function sayMerged(
  { report, output }: MergeResult,
  asked: Partial<Pick<MergeOptions, 'output' | 'saveMap'>>,
): void {
  for (const [merged, origins] of describeMapping(report.mapping)) say([merged, ...origins].join('\n  ← '));
  const doubtful = report.mapping.filter((column) => column.doubtful).length;
  if (doubtful > 0) {
    const advice = asked.saveMap
      ? `Correct ${asked.saveMap}, and give it with --map.`
      : 'To correct any, use --save-map and then --map.';
    say(`${counted(doubtful, 'match is', 'matches are')} doubtful. ${advice}`);
  }
  const place =
    output === asked.output ? output : `${output}, beside ${asked.output}, which a partial table does not replace`;
  say(`Wrote ${counted(report.records, 'row')} to ${place}.`);
  say(describeMerge(report));
  for (const source of report.sources) say(`  ${source.name}: ${describeSource(source)}`);
}
