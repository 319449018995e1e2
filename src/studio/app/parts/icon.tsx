import type { JSX } from 'preact';

/** Strokes on a grid of 24 by 24. */
const PATHS = {
  logo: 'M4 7q2-2.4 4 0t4 0 4 0 4 0M5 13h14M8.5 18h7',
  alert: 'M12 4 2.5 20h19zM12 10v4.5M12 17.4v.1',
  check: 'm5 12.5 4.5 4.5L19 7.5',
  close: 'M6 6l12 12M18 6 6 18',
  columns: 'M4 5h16v14H4zM9.5 5v14M14.5 5v14',
  down: 'M12 5v14m-5-5 5 5 5-5',
  download: 'M12 4v11m-4.5-4.5L12 15l4.5-4.5M5 19.5h14',
  edit: 'M4.5 19.5l1-4L16 5l3 3L8.5 18.5zM14 7l3 3',
  forward: 'M5 12h14m-5-5 5 5-5 5',
  info: 'M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M12 11v5.5M12 7.6v.1',
  next: 'm9.5 6 6 6-6 6',
  pause: 'M8.5 6v12M15.5 6v12',
  play: 'M8 5.5v13l10.5-6.5z',
  plus: 'M12 5v14M5 12h14',
  point: 'm5 4 5.5 15.5 2.5-6.5 6.5-2.5z',
  previous: 'm14.5 6-6 6 6 6',
  refresh: 'M19.5 12a7.5 7.5 0 1 1-2.4-5.5L19.5 9M19.5 4v5h-5',
  search: 'M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13M15.5 15.5 20 20',
  stop: 'M6.5 6.5h11v11h-11z',
  up: 'M12 19V5m-5 5 5-5 5 5',
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
