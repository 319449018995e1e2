import { InputError } from '../core/errors.ts';

const MINUTES_IN_DAY = 24 * 60;

/** A part of each day, in minutes after local midnight. It runs past midnight where `from` is the later. */
export interface Hours {
  from: number;
  to: number;
}

/** Reads `22-6` or `22:30-06:00`. */
export function parseHours(text: string): Hours {
  const [from, to, extra] = text.split(/[-–]/).map(parseTime);
  if (from === undefined || to === undefined || extra !== undefined || Number.isNaN(from + to) || from === to) {
    throw new InputError(`"${text}" is no range of hours. Write two local times, such as 22-6 or 22:30-06:00.`);
  }
  return { from: from % MINUTES_IN_DAY, to: to % MINUTES_IN_DAY };
}

function parseTime(text: string): number {
  const [, hour, minute = 0] = /^(\d{1,2})(?:[:.]([0-5]\d))?$/.exec(text.trim()) ?? [];
  const minutes = Number(hour) * 60 + Number(minute);
  return minutes <= MINUTES_IN_DAY ? minutes : Number.NaN;
}

/** When the hours next begin, or null while they last. */
export function nextOpening({ from, to }: Hours, now: Date): Date | null {
  const minute = now.getHours() * 60 + now.getMinutes();
  if (from < to ? minute >= from && minute < to : minute >= from || minute < to) return null;
  return new Date(now.getFullYear(), now.getMonth(), now.getDate() + (minute > from ? 1 : 0), 0, from);
}
