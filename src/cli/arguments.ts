import { existsSync } from 'node:fs';
import { InvalidArgumentError, Option } from 'commander';
import type { Query } from '../core/query.ts';
import { parseNumber } from '../core/values/number.ts';
import type { HarvestSettings } from '../index.ts';

type Bounds = NonNullable<HarvestSettings['bounds']>;

export function wholeNumberFrom(least: number): (text: string) => number {
  return (text) => {
    const number = /^\d+$|^\d{1,3}([,_ ]\d{3})+$/.test(text) ? Number(text.replaceAll(/\D/g, '')) : Number.NaN;
    if (Number.isSafeInteger(number) && number >= least) return number;
    throw new InvalidArgumentError(`Give a whole number from ${least}.`);
  };
}

export function amount(text: string): number {
  const number = /^\d*\.?\d+$/.test(text) ? Number(text) : parseNumber(text);
  if (number !== null && number >= 0) return number;
  throw new InvalidArgumentError('Give a number such as 2 or 0.5.');
}

export function percentage(text: string): number {
  const number = amount(text.replace(/\s*%$/, ''));
  if (number <= 100) return number;
  throw new InvalidArgumentError('Give a percentage from 0 to 100.');
}

export function repeated(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}

/** Names parted by commas, added to those that were given before. */
export function nameList(text: string, earlier: string[] = []): string[] {
  const names = text.split(',').map((name) => name.trim());
  if (names.includes('')) throw new InvalidArgumentError('Give a column’s name, or several parted by commas.');
  return [...earlier, ...names];
}

/** `NAME=VALUE`, where each name has one value. */
export function pair(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, name, value] = /^([^=]+)=(.+)$/s.exec(text)?.map((part) => part.trim()) ?? [];
  if (!name || !value) throw new InvalidArgumentError('Write the column’s name, then =, then what it is to have.');
  return { ...earlier, [name]: value };
}

export function formChoice(text: string): number | 'none' {
  if (/^\d+$/.test(text)) return wholeNumberFrom(0)(text);
  if (text.toLowerCase() === 'none') return 'none';
  throw new InvalidArgumentError('Give a whole number from 0, or none.');
}

export function listChoice(text: string): number | string {
  return /^-?\d+$/.test(text) ? wholeNumberFrom(1)(text) : text;
}

/** A store, which may be named by the table that it lies beside. */
export function storeOf(text: string): string {
  const beside = text.replace(/\.(?:[ct]sv|jsonl?|xlsx|parquet)$/i, '.dredge');
  return existsSync(beside) ? beside : text;
}

/** `NAME=VALUE`. A name that is given again sends several values. */
export function setting(text: string, earlier: Query = {}): Query {
  const [, name, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (name === undefined || value === undefined) throw new InvalidArgumentError('Write it as NAME=VALUE.');
  return { ...earlier, [name]: Object.hasOwn(earlier, name) ? [earlier[name] ?? [], value].flat() : value };
}

/** `NAME=MIN..MAX`, with either end left out. */
export function bound(text: string, earlier: Bounds = []): Bounds {
  const [, field, min, max] = /^([^=]+)=(.*?)\.\.(?!\.)(.*)$/.exec(text)?.map((part) => part.trim()) ?? [];
  if (!field || !(min || max)) throw new InvalidArgumentError('Write it as NAME=MIN..MAX. One end may be left out.');
  return [...earlier, { field, min: min || null, max: max || null }];
}

const HIGHEST_PORT = 65_535;

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= HIGHEST_PORT) return Number(text);
  throw new InvalidArgumentError(`Give a whole number from 0 to ${HIGHEST_PORT}.`);
}

export function portOption(): Option {
  return new Option('--port <number>', 'the port to serve on (default: any that is free)').argParser(parsePort);
}
