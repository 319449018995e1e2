import { InputError } from '../core/errors.ts';
import type { Query, Setting } from '../core/query.ts';
import type { PlanOptions } from './contract.ts';

/** At one request a second, more than this would take four months. */
const MOST_QUERIES = 10_000_000;

// {0001..9999}, {0..100..5}, {a..z} and {CV,CR}, as shells write them.
const BRACES = /\{(?:(\d{1,15})\.\.(\d{1,15})(?:\.\.(\d{1,15}))?|(\p{L})\.\.(\p{L})|([^{},]*(?:,[^{},]*)+))\}/gu;

/** A list that is computed on demand, so that a range of millions takes no memory. */
interface Series<Item> {
  count: number;
  at(index: number): Item;
}

/** The part of the plan's options that the user's settings and table of queries decide. */
export type UserQueries = Pick<PlanOptions, 'pinned' | 'queries'>;

function listed<Item>(items: Item[]): Series<Item> {
  return { count: items.length, at: (index) => items[index] as Item };
}

function counting(first: number, last: number, step: number, write: (value: number) => string): Series<string> {
  const direction = last < first ? -1 : 1;
  return {
    count: Math.floor(Math.abs(last - first) / step) + 1,
    at: (index) => write(first + direction * step * index),
  };
}

function seriesOfBraces(match: RegExpMatchArray): Series<string> {
  const [text, first, last, step = '1', firstLetter, lastLetter, list = ''] = match;
  if (first && last) {
    if (Number(step) === 0) throw new InputError(`The range ${text} has a step of 0. Give a step of 1 or more.`);
    const padded = [first, last].some((end) => /^0\d/.test(end));
    const width = padded ? Math.max(first.length, last.length) : 0;
    return counting(Number(first), Number(last), Number(step), (value) => String(value).padStart(width, '0'));
  }
  if (firstLetter && lastLetter) {
    const isUpper = (letter: string): boolean => letter !== letter.toLowerCase();
    if (isUpper(firstLetter) !== isUpper(lastLetter)) {
      throw new InputError(`The range ${text} mixes capital and small letters. Write both ends in one case.`);
    }
    return counting(firstLetter.codePointAt(0) ?? 0, lastLetter.codePointAt(0) ?? 0, 1, String.fromCodePoint);
  }
  return listed(list.split(',').map((item) => item.trim()));
}

/** Every combination of one item from each series. The last series turns fastest. */
function combinations<Item>(all: Series<Item>[]): Series<Item[]> {
  const at = (index: number): Item[] => {
    const items: Item[] = [];
    let rest = index;
    for (const series of all.toReversed()) {
      items.unshift(series.at(rest % series.count));
      rest = Math.floor(rest / series.count);
    }
    return items;
  };
  return { count: all.reduce((product, series) => product * series.count, 1), at };
}

/** The texts that a setting stands for, or null if it holds no range. */
function expand(setting: Setting): Series<string> | null {
  if (typeof setting !== 'string') return null;
  const pieces: Series<string>[] = [];
  let position = 0;
  for (const match of setting.matchAll(BRACES)) {
    pieces.push(listed([setting.slice(position, match.index)]), seriesOfBraces(match));
    position = match.index + match[0].length;
  }
  const unread = /\{[^{}]*\.\.[^{}]*\}/.exec(setting.replaceAll(BRACES, ''));
  if (unread) {
    throw new InputError(`Cannot read the range ${unread[0]}. Write it as {0001..9999}, {0..100..5}, {a..z} or {A,B}.`);
  }
  if (pieces.length === 0) return null;
  const texts = combinations([...pieces, listed([setting.slice(position)])]);
  return { count: texts.count, at: (index) => texts.at(index).join('') };
}

/**
 * Sorts the user's settings into those that are pinned and those that hold a range, such as `2024-CV-{0001..9999}`.
 * The queries are every combination of the ranges with the rows of the user's table, if there is one.
 */
export function userQueries(settings: Query, rows: Query[] | null = null): UserQueries {
  const pinned: [string, Setting][] = [];
  const varying: Series<Query>[] = rows ? [listed(rows)] : [];
  for (const [name, setting] of Object.entries(settings)) {
    const texts = expand(setting);
    if (texts) varying.push({ count: texts.count, at: (index) => ({ [name]: texts.at(index) }) });
    else pinned.push([name, setting]);
  }
  if (varying.length === 0) return { pinned: Object.fromEntries(pinned), queries: null };

  const all = combinations(varying);
  if (all.count > MOST_QUERIES) {
    const [asked, most] = [all.count, MOST_QUERIES].map((count) => count.toLocaleString('en'));
    throw new InputError(`The ranges make ${asked} queries, and the limit is ${most}. Narrow them.`);
  }
  const at = (index: number): Query => Object.fromEntries(all.at(index).flatMap((part) => Object.entries(part)));
  return { pinned: Object.fromEntries(pinned), queries: { count: all.count, at } };
}
