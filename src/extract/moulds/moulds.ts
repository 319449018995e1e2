import { isDeepStrictEqual } from 'node:util';
import type { Sighting } from '../../core/row.ts';
import { standsAt } from '../../html/holes.ts';
import type { Page } from '../../html/page.ts';
import type { Extent } from '../../html/tree.ts';
import { createVariety, type Variety } from '../../html/variety.ts';
import { createEchoTest } from '../columns/echo.ts';
import { type Derived, deriveMould } from './derive.ts';
import { areFamiliar, type Context, cast, fill, noteFillings } from './mould.ts';
import { addEntry, createTrie, type Match, matchesAt } from './trie.ts';

/** A mould is used once it has foretold a record that it was not made from. */
const LEAST_WITNESSES = 2;
/** Records that come in more shapes than this, or with more things between them, follow no template worth knowing. */
const MOST_MOULDS = 400;
const MOST_SEPARATORS = 20;
/** A longer record is an article, and is seldom like the next. */
const LONGEST_RECORD = 20_000;

/** A mould with its history. */
interface Entry extends Omit<Derived, 'delimiters'> {
  witnesses: number;
  /** The layout reader has read, or may read, a record that fits it in another way. */
  isUnsafe: boolean;
}

/** A stretch of a page that has the markup of a known record. */
export interface Shaped extends Extent {
  matches: Match<Entry>[];
}

/** Reads records by their delimiters alone, just as the layout reader has been seen to read the same markup. */
export interface Moulds {
  /** The first unbroken row of known records from a place in the source on. */
  find(source: string, from: number): Shaped[];
  /** Their sightings, or null if anything in any of them is new. The page's tree need not hold them. */
  read(page: Page, terms: string[], records: Shaped[]): Sighting[] | null;
  /** Learns from the layout reader's sightings. False if `read` would have given another for one of them. */
  learn(page: Page, terms: string[], sightings: Sighting[]): boolean;
}

function contextOf(page: Page, terms: string[]): Context {
  return { page, isEcho: createEchoTest(page, terms) };
}

/** The sighting that every mould which applies agrees on, if one of them is proven. */
function readRecord({ start, end, matches }: Shaped, context: Context): Sighting | null {
  let agreed: Sighting | null = null;
  let isProven = false;
  for (const { holes, entries } of matches) {
    for (const { mould, witnesses, isUnsafe } of entries) {
      const fillings = fill(mould, holes, context);
      if (!fillings || !areFamiliar(fillings)) continue;
      const sighting = cast(mould, fillings, start, end);
      if (isUnsafe || (agreed && !isDeepStrictEqual(agreed, sighting))) return null;
      agreed = sighting;
      isProven ||= witnesses >= LEAST_WITNESSES;
    }
  }
  return isProven ? agreed : null;
}

/**
 * Where texts in like markup go into several columns and a record lacks one of those, the reader tells by the texts
 * themselves which it lacks. No mould can.
 */
function markAmbiguous(all: Entry[]): void {
  const columnsAt = new Map<string, Set<string>>();
  for (const [setting, column] of all.flatMap(({ settings }) => settings))
    columnsAt.set(setting, (columnsAt.get(setting) ?? new Set<string>()).add(column));
  for (const entry of all) {
    const lacking = entry.mould.columns.filter(([, recipe]) => recipe === null).map(([name]) => name);
    entry.isUnsafe ||= entry.settings.some(([setting]) => lacking.some((name) => columnsAt.get(setting)?.has(name)));
  }
}

export function createMoulds(): Moulds {
  const trie = createTrie<Entry>();
  const all: Entry[] = [];
  const varieties = new Map<string, Variety>();
  /** What has stood between two records, longest first. */
  const separators: string[] = [];

  function shapedAt(source: string, start: number): Shaped | null {
    const matches = matchesAt(trie, source, start);
    return matches[0] ? { start, end: matches[0].end, matches } : null;
  }

  function firstFrom(source: string, from: number): Shaped | null {
    for (let at = source.indexOf('<', from); at >= 0; at = source.indexOf('<', at + 1)) {
      const first = shapedAt(source, at);
      if (first) return first;
    }
    return null;
  }

  function following(source: string, { end }: Shaped): Shaped | null {
    for (const separator of separators) {
      const next = standsAt(source, separator, end) && shapedAt(source, end + separator.length);
      if (next) return next;
    }
    return null;
  }

  /** Makes a mould of a record, and keeps it if it gives that record back. */
  function addMould(sighting: Sighting, context: Context): boolean {
    const { start, end } = sighting;
    const hasRoom = all.length < MOST_MOULDS && end - start <= LONGEST_RECORD;
    const met = new Map<string, Variety>();
    const provisional = (key: string, mayOpen: boolean): Variety => {
      const variety = varieties.get(key) ?? met.get(key) ?? createVariety(mayOpen);
      met.set(key, variety);
      return variety;
    };
    const derived = hasRoom && deriveMould(context.page, sighting, provisional);
    if (!derived) return false;
    const { mould, settings, delimiters } = derived;
    const entry = { mould, settings, witnesses: 1, isUnsafe: false };
    const alone = createTrie<Entry>();
    addEntry(alone, delimiters, entry);
    const [match] = matchesAt(alone, context.page.source, start);
    const fillings = match?.end === end && fill(mould, match.holes, context);
    if (!fillings || !isDeepStrictEqual(cast(mould, fillings, start, end), sighting)) return false;
    for (const [key, variety] of met) varieties.set(key, variety);
    noteFillings(fillings);
    addEntry(trie, delimiters, entry);
    all.push(entry);
    return true;
  }

  function learnRecord(sighting: Sighting, context: Context): boolean {
    const shaped = shapedAt(context.page.source, sighting.start);
    const foretold = shaped && readRecord(shaped, context);
    const trials = (shaped?.matches ?? []).flatMap(({ holes, entries, end }) =>
      entries.flatMap((entry) => {
        const fillings = fill(entry.mould, holes, context);
        if (!fillings) return [];
        const isRight = isDeepStrictEqual(cast(entry.mould, fillings, sighting.start, end), sighting);
        return [{ entry, fillings, isRight, wasFamiliar: areFamiliar(fillings) }];
      }),
    );
    const isMoulded = trials.some(({ isRight }) => isRight) || addMould(sighting, context);
    for (const { entry, fillings, isRight, wasFamiliar } of trials) {
      if (isRight) {
        entry.witnesses++;
        noteFillings(fillings);
      } else if (wasFamiliar || !isMoulded) {
        entry.isUnsafe = true;
      }
    }
    // A record that goes on past a known one is new, and would not have passed for it: its rest is no separator.
    return !foretold || foretold.end < sighting.end || isDeepStrictEqual(foretold, sighting);
  }

  function learnSeparator(separator: string): void {
    if (separators.length >= MOST_SEPARATORS || separators.includes(separator)) return;
    separators.push(structuredClone(separator));
    separators.sort((left, right) => right.length - left.length);
  }

  return {
    find(source, from) {
      const records: Shaped[] = [];
      for (let record = firstFrom(source, from); record; record = following(source, record)) records.push(record);
      return records;
    },
    read(page, terms, records) {
      const context = contextOf(page, terms);
      const sightings = records.map((record) => readRecord(record, context));
      return sightings.every((sighting) => sighting !== null) ? sightings : null;
    },
    learn(page, terms, sightings) {
      const context = contextOf(page, terms);
      const known = all.length;
      const outcomes = sightings.map((sighting) => learnRecord(sighting, context));
      if (all.length > known) markAmbiguous(all);
      for (const [index, { end }] of sightings.entries()) {
        const next = sightings[index + 1];
        if (next) learnSeparator(page.source.slice(end, next.start));
      }
      return outcomes.every(Boolean);
    },
  };
}
