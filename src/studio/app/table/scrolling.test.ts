import { expect, test } from 'vitest';
import { ROW_HEIGHT, trackOf } from './scrolling.ts';

const ROOM = 500;

test.for([100, 100_000, 1_000_000])('any of %i rows can be scrolled wholly into view', (rows) => {
  const track = trackOf(rows, ROOM);
  expect(track.height).toBeLessThanOrEqual(10_000_000);
  for (const row of [0, rows / 2, rows - 1]) {
    for (const from of [0, track.height - ROOM]) {
      const scrollTop = Math.min(track.showing(row, from), track.height - ROOM);
      const { first, top } = track.viewAt(scrollTop);
      const place = Math.round(top - scrollTop + (row - first) * ROW_HEIGHT);
      expect(place).toBeGreaterThanOrEqual(0);
      expect(place).toBeLessThanOrEqual(ROOM - ROW_HEIGHT);
    }
  }
});
