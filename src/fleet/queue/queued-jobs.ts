import type { Report } from '../../harvest/report.ts';
import { withHold } from '../../harvest/stored/runs.ts';
import { reportSchema } from '../../harvest/stored/schemas.ts';
import { parseStored } from '../../store/values.ts';
import { QUEUE_NAME, QUEUE_SCHEMA, type Sql } from './connection.ts';
import { NOWHERE, type Position, PRIORITY, type SiteJob } from './job.ts';

// BullMQ lists jobs a state at a time, and so can miss one that moves meanwhile. One statement sees each exactly once.

/** A site's job, as BullMQ has it. */
export interface QueuedJob {
  harvest: string;
  place: 'waiting' | 'active' | 'delayed' | 'completed' | 'failed';
  job: SiteJob;
}

/** The jobs of the queue, oldest first: all, or those of some harvests. */
export function readQueuedJobs(sql: Sql, jobIds?: string[]): Promise<QueuedJob[]> {
  return sql<QueuedJob>(
    `select name as harvest, state as place, data as job from ${QUEUE_SCHEMA}.job
     where queue = $1 and ($2::text[] is null or id = any($2)) order by added_at_ms, name`,
    [QUEUE_NAME, jobIds ?? null],
  );
}

/** Whether any site is being harvested or waits for its turn. One that waits for a later retry or refresh does not count. */
export async function hasWork(sql: Sql): Promise<boolean> {
  const found = await sql(
    `select 1 from ${QUEUE_SCHEMA}.job where queue = $1
     and (state in ('waiting', 'active') or (state = 'delayed' and (data->>'state' = 'waiting' or process_at_ms <= $2)))
     limit 1`,
    [QUEUE_NAME, Date.now()],
  );
  return found.length > 0;
}

/** Whether a harvest that was begun is waiting for a worker. */
export async function hasBrokenOffWork(sql: Sql): Promise<boolean> {
  const found = await sql(
    `select 1 from ${QUEUE_SCHEMA}.job where queue = $1 and priority = $2
     and (state = 'waiting' or (state = 'delayed' and process_at_ms <= $3)) limit 1`,
    [QUEUE_NAME, PRIORITY.begun, Date.now()],
  );
  return found.length > 0;
}

/** A harvest's latest run. It has no report until its first page is asked for. */
export interface LatestRun {
  run: number;
  report: Report | null;
}

export async function readLatest(sql: Sql, harvests: string[]): Promise<Map<string, LatestRun>> {
  const rows = await sql<{ name: string; run: number; report: string | null; held: string | null }>(
    `select name, run, report, held from dredge.harvests,
     lateral (select run, report, held from dredge.runs where harvest = harvests.id order by run desc limit 1) as latest
     where name = any($1)`,
    [harvests],
  );
  return new Map(
    rows.map(({ name, run, report, held }) => [
      name,
      { run, report: report ? withHold(parseStored(reportSchema, report), held) : null },
    ]),
  );
}

export function positionOfRun(latest: LatestRun | undefined): Position {
  if (!latest) return NOWHERE;
  return { run: latest.run, requests: latest.report?.totalRequests ?? 0, pages: latest.report?.pages ?? 0 };
}
