import type { JSX } from 'preact';
import type { Gap } from '../../../core/coverage.ts';
import { counted } from '../../../core/describe.ts';
import { describeQuery } from '../../../core/query.ts';
import { adviceOf } from '../wording.ts';

/** Up to this many gaps are shown without being asked for. */
const SHOWN_AT_ONCE = 3;

/** What is known to be missing, why, and what can be done. */
export function Gaps({ gaps }: { gaps: Gap[] }): JSX.Element | null {
  if (gaps.length === 0) return null;
  return (
    <details class="card disclosure" open={gaps.length <= SHOWN_AT_ONCE}>
      <summary>What is missing: {counted(gaps.length, 'gap')}</summary>
      <ul tabIndex={0} aria-label="Gaps">
        {gaps.map(({ query, name, reason, size, advice }, index) => (
          <li key={index} class="gap">
            <strong>{name ?? describeQuery(query)}</strong>
            <span>
              {reason} <small>{adviceOf(advice)}</small>
            </span>
            <span class="aside">{size === null ? 'Size unknown' : counted(size, 'record')}</span>
          </li>
        ))}
      </ul>
    </details>
  );
}
