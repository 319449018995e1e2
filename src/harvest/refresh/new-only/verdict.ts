import type { Coverage, Gap } from '../../../core/coverage.ts';
import { counted, figure } from '../../../core/describe.ts';
import type { PageHead } from '../../../store/pages.ts';
import type { NewOnly } from '../../state.ts';

/** What a search for new rows has done. */
export interface Findings {
  /** What was read, each as a phrase. */
  looked: string[];
  found: number;
  /** By how much the site's own count has risen. */
  expected: number;
  /** That count, where the site states it. */
  total: number | null;
  lost: PageHead[];
  /** A way was followed to its end, and found no fewer rows than were expected. */
  isSound: boolean;
}

const FULL_REFRESH = 'Leave out --new-only for a full refresh.';

function gapsOf({ looked, found, expected, lost, isSound }: Findings): Gap[] {
  const gaps = lost.map(({ query, pageNumber, answer }): Gap => {
    const reason = `Page ${pageNumber} could not be read. ${answer.message ?? answer.diagnosis ?? ''}`.trim();
    return { query, reason, size: null, advice: 'The same command, without --refresh, tries it again.' };
  });
  if (isSound) return gaps;
  const reason =
    looked.length > 0
      ? `The site’s count has risen by ${figure(expected)}, but ${figure(found)} came where new rows were looked for.`
      : 'No cheap way to them was followed to its end.';
  const size = expected > found ? expected - found : null;
  return [...gaps, { query: {}, name: 'the new rows', reason, size, advice: FULL_REFRESH }];
}

/** The verdict of a run that looked only for new rows. The gaps of the runs that it adds to are its own too. */
export function newOnlyCoverage(ways: NewOnly, findings: Findings): Coverage {
  const { looked, found, expected, total } = findings;
  const gaps = [...gapsOf(findings), ...ways.gaps, ...ways.linkGaps];
  const count = expected > 0 ? `has risen by ${figure(expected)}` : 'has not risen';
  const basis = [
    `Only new rows were looked for${looked.length > 0 ? `, in ${looked.join(', and in ')}` : ''}.`,
    `That gave ${counted(found, 'new row')}${total === null ? '' : `, and the site’s own count ${count}`}.`,
    `Changes and removals elsewhere were last looked for on ${ways.since.slice(0, 10)}.`,
  ].join(' ');
  const verdict = gaps.length > 0 ? 'incomplete' : 'estimated';
  return { verdict, complete: false, estimate: null, interval: null, basis, scope: null, gaps, newOnly: true };
}
