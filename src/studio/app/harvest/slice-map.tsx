import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { counted, figure } from '../../../core/describe.ts';
import type { SliceView } from '../../../index.ts';
import { useSearchWords } from '../fields.ts';
import type { Tile } from './tiles.ts';

const STATES: Record<SliceView['state'], string> = {
  done: 'Done',
  split: 'Split',
  reading: 'Reading',
  waiting: 'Waiting',
  gap: 'Gap',
};
/** Narrower tiles have no room for a word. */
const NARROWEST_LABELLED = 0.03;
const STEPS = new Map([
  ['ArrowRight', 1],
  ['ArrowLeft', -1],
]);

function Legend({ slices }: { slices: SliceView[] }): JSX.Element {
  const counts = Object.entries(STATES).map(([state, label]) => {
    return { state, label, count: slices.filter((slice) => slice.state === state).length };
  });
  return (
    <>
      {counts
        .filter(({ state, count }) => count > 0 || state !== 'reading')
        .map(({ state, label, count }) => (
          <span key={state}>
            <span class={`swatch ${state}`} /> {label} {figure(count)}
          </span>
        ))}
    </>
  );
}

function placeOf({ hasParts, left, width, depth }: Tile, levels: number): Record<string, string> {
  // A slice that was not split reaches the bottom, so that the map has no holes.
  const height = hasParts ? 1 : levels - depth;
  const percent = (share: number): string => `${100 * share}%`;
  return { left: percent(left), width: percent(width), top: percent(depth / levels), height: percent(height / levels) };
}

/** The query space: a search that shows too much is split, and its parts are drawn under it. */
export function SliceMap({ tiles }: { tiles: Tile[] }): JSX.Element {
  const describe = useSearchWords();
  const slices = tiles.map(({ slice }) => slice);
  const [pointed, setPointed] = useState<number | null>(null);
  const levels = 1 + Math.max(0, ...tiles.map(({ depth }) => depth));
  const slice = pointed === null ? undefined : slices[pointed];
  const step = ({ key }: KeyboardEvent): void => {
    const by = STEPS.get(key);
    if (by) setPointed(Math.min(Math.max((pointed ?? -1) + by, 0), slices.length - 1));
  };
  return (
    <figure class="panel">
      <figcaption>Map of the searches</figcaption>
      <div
        class="map"
        role="group"
        aria-label="Slices of the database. The left and right arrows go through them."
        tabIndex={0}
        onKeyDown={step}
        onPointerLeave={() => setPointed(null)}
        onBlur={() => setPointed(null)}
      >
        {tiles.length === 0 && <p class="placeholder outlined">No slices so far.</p>}
        {tiles.map((tile, index) => (
          <div
            key={index}
            class={`tile ${tile.slice.state}${index === pointed ? ' pointed' : ''}`}
            style={placeOf(tile, levels)}
            aria-hidden="true"
            onPointerEnter={() => setPointed(index)}
          >
            {tile.width >= NARROWEST_LABELLED && <span>{tile.label}</span>}
          </div>
        ))}
      </div>
      <p class="legend" aria-live={slice ? 'polite' : 'off'}>
        {slice ? (
          <span>
            <span class={`swatch ${slice.state}`} /> {STATES[slice.state]}, {counted(slice.records, 'record')}:{' '}
            {describe(slice.query)}
          </span>
        ) : (
          <Legend slices={slices} />
        )}
      </p>
    </figure>
  );
}
