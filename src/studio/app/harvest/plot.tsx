import type { JSX } from 'preact';
import { counted } from '../../../core/describe.ts';
import type { History } from '../../../internal.ts';

const COMPACT = new Intl.NumberFormat('en', { notation: 'compact', maximumFractionDigits: 2 });
/** An axis ends at one of these times a power of ten, so that its half is a round number too. */
const ROUND_ENDS = [1, 1.2, 1.6, 2, 3, 4, 5, 6, 8, 10];
const SHORTEST_AXIS = 10;

function axisEnd(highest: number): number {
  const wanted = Math.max(highest, SHORTEST_AXIS);
  const power = 10 ** Math.floor(Math.log10(wanted));
  return power * (ROUND_ENDS.find((end) => end * power >= wanted) ?? 10);
}

interface PlotProps {
  curve: History['curve'];
  /** Where the curve should end, so that the axes hold still while it grows. */
  goal?: [requests: number, records: number];
}

/** Records against requests. A curve that flattens is a harvest that is running dry. */
export function Plot({ curve, goal = [0, 0] }: PlotProps): JSX.Element {
  const [requests, records] = curve.at(-1) ?? [0, 0];
  const width = axisEnd(Math.max(requests, goal[0]));
  const height = axisEnd(Math.max(goal[1], ...curve.map((point) => point[1])));
  const placeOf = ([across, up]: [number, number]): [number, number] => [
    (100 * across) / width,
    100 - (100 * up) / height,
  ];
  const line = `M0,100 ${curve.map((point) => `L${placeOf(point).join()}`).join(' ')}`;
  const [left, top] = placeOf([requests, records]);
  return (
    <figure class="panel">
      <figcaption>Records against requests</figcaption>
      <div class="plot" role="img" aria-label={`${counted(records, 'record')} after ${counted(requests, 'request')}`}>
        <div class="axis up">
          {[height, height / 2, 0].map((tick) => (
            <span key={tick}>{COMPACT.format(tick)}</span>
          ))}
        </div>
        <div class="plot-area">
          <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
            <path class="rules" d="M0,0H100M0,50H100M0,100H100" />
            <path class="area" d={`${line} V100 Z`} />
            <path class="line" d={line} />
          </svg>
          <span class="plot-end" style={{ left: `${left}%`, top: `${top}%` }} />
        </div>
        <div class="axis across">
          <span>0</span>
          <span>{COMPACT.format(width / 2)}</span>
          <span>{COMPACT.format(width)}</span>
        </div>
      </div>
    </figure>
  );
}
