import type { Sighting } from '../../core/row.ts';
import { aroundHoles, holesIn, standsAt } from '../../html/holes.ts';
import type { Page } from '../../html/page.ts';
import type { Extent } from '../../html/tree.ts';
import { admits, createVariety, noteValue, type Variety } from '../../html/variety.ts';
import { findFixtures } from './fixtures.ts';

/** A fixture is looked for by this much of its start. */
const HANDLE_LENGTH = 100;
/** A site whose pages differ in more ways than this has no frame worth knowing. */
const MOST_SKELETONS = 300;

/** What a site's result pages have around their list: fixtures that never change, and gaps between them that do. */
export interface Frame {
  /** Where the fixtures stand on a page, and where the gap that holds the list starts. Null if one is missing. */
  locate(source: string): { fixtures: Extent[]; listFrom: number } | null;
  /** Whether all that lies between these stretches, the fixtures and the list, is as on pages that were read in full. */
  isFamiliar(source: string, stretches: Extent[]): boolean;
  /** Learns from a page that was read in full, whose records fill `list`. */
  learn(page: Page, sightings: Sighting[], list: Extent): void;
}

/** What lies between two fixtures, or between one and the list. */
interface Gap {
  /** Its markup around its texts and values, and one key for that markup in this place. */
  constants: string[];
  skeleton: string;
  values: string[];
}

function gapsBetween(source: string, stretches: Extent[]): Gap[] {
  return aroundHoles(source, stretches).map((markup, index) => {
    const holes = holesIn(markup);
    const constants = aroundHoles(markup, holes);
    return {
      constants,
      skeleton: `${index} ${holes.length} ${constants.join('\0')}`,
      values: holes.map(({ start, end }) => markup.slice(start, end)),
    };
  });
}

/** Data that a page publishes can add to its records, so it never counts as free text. */
function varietiesFor({ constants, values }: Gap): Variety[] {
  let lastTag = '';
  return values.map((_value, index) => {
    const before = lastTag + constants[index];
    lastTag = before.slice(Math.max(0, before.lastIndexOf('<')));
    return createVariety(!lastTag.includes('ld+json'));
  });
}

export function createFrame(): Frame {
  /** The first page, until a second shows what they share. */
  let firstSource: string | null = null;
  let fixtures: string[] | null = null;
  let fixturesBeforeList = 0;
  const known = new Map<string, Variety[]>();

  function locate(source: string): ReturnType<Frame['locate']> {
    if (!fixtures) return null;
    const found: Extent[] = [];
    for (const fixture of fixtures) {
      const handle = fixture.slice(0, HANDLE_LENGTH);
      let start = source.indexOf(handle, found.at(-1)?.end);
      while (start >= 0 && !standsAt(source, fixture, start)) start = source.indexOf(handle, start + 1);
      if (start < 0) return null;
      found.push({ start, end: start + fixture.length });
    }
    return { fixtures: found, listFrom: found[fixturesBeforeList - 1]?.end ?? 0 };
  }

  /** The fixtures and the list of a page. Fixtures that it lacks are cut down to the parts that it has. */
  function stretchesOf(page: Page, sightings: Sighting[], list: Extent, earlier: string): Extent[] {
    let found = locate(page.source)?.fixtures;
    const isInPlace = ({ start, end }: Extent, index: number): boolean =>
      index < fixturesBeforeList ? end <= list.start : start >= list.end;
    if (!found?.every(isInPlace)) {
      found = findFixtures(page, sightings, list, fixtures?.join('\0') ?? earlier);
      fixtures = structuredClone(found.map(({ start, end }) => page.source.slice(start, end)));
      fixturesBeforeList = found.filter(({ end }) => end <= list.start).length;
      known.clear();
    }
    return found.toSpliced(fixturesBeforeList, 0, list);
  }

  return {
    locate,
    isFamiliar: (source, stretches) =>
      gapsBetween(source, stretches).every(({ skeleton, values }) =>
        known.get(skeleton)?.every((variety, index) => admits(variety, values[index] ?? '')),
      ),
    learn(page, sightings, list) {
      if (firstSource === null) {
        firstSource = page.source;
        return;
      }
      for (const gap of gapsBetween(page.source, stretchesOf(page, sightings, list, firstSource))) {
        if (!known.has(gap.skeleton) && known.size < MOST_SKELETONS) known.set(gap.skeleton, varietiesFor(gap));
        known.get(gap.skeleton)?.forEach((variety, index) => noteValue(variety, gap.values[index] ?? ''));
      }
    },
  };
}
