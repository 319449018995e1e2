import type { Outcome, SiteSettings } from '../sites.ts';

/** What a user asked of one site. It names files of credentials, and holds none. */
export interface Order {
  /** Without `store`, which each worker has its own way to. */
  settings: SiteSettings;
  /** A file of `Name: value` lines, for the worker to read. */
  headerFile?: string;
  /** Seconds from the end of one run to the start of the next. */
  every?: number;
}

/** How far a harvest has come in the store. */
export interface Position {
  /** The latest run, or 0 if there is none. */
  run: number;
  /** The requests sent for that run, and the pages stored. */
  requests: number;
  pages: number;
}

/** The data of a site's job. One job serves a site through all its take-overs, retries and refreshes. */
export interface SiteJob {
  order: Order;
  /** Where the harvest stood when this run was asked for, so that a take-over neither refreshes nor spends twice. */
  since: Position;
  /** A new run is wanted after the one in `since`. */
  refresh: boolean;
  state: 'waiting' | Outcome['state'];
  /** What it waits for, or why it is not done. */
  message: string | null;
  /** When it is tried again or refreshed, in milliseconds since 1970. */
  dueAt: number | null;
  /** Tries in a row that the site has failed. */
  failures: number;
  /** Other hosts of the site that its pages have led to. */
  otherHosts: string[];
  /** Workers in a row that began it and vanished, and the pages that were stored when the last began. */
  unfinished: { starts: number; pages: number };
}

/** A harvest that was broken off goes before any that has not begun. BullMQ takes the lowest number first. */
export const PRIORITY = { begun: 1, fresh: 2 };

export const NOWHERE: Position = { run: 0, requests: 0, pages: 0 };

export function newJob(order: Order, since: Position): SiteJob {
  return {
    order,
    since,
    refresh: order.settings.refresh ?? false,
    state: 'waiting',
    message: null,
    dueAt: null,
    failures: 0,
    otherHosts: [],
    unfinished: { starts: 0, pages: 0 },
  };
}

/** BullMQ refuses an id that is a number or holds a colon. */
export function jobIdOf(harvest: string): string {
  return `site-${encodeURIComponent(harvest)}`;
}
