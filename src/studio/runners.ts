import { InputError, messageOf } from '../core/errors.ts';
import type { Field } from '../core/query.ts';
import { type Definition, harvest, type HarvestSettings, type Progress, type Report } from '../index.ts';
import { type History, thinCurve } from '../internal.ts';
import type { Activity, HarvestKey, Live, NewHarvest, RunRequest } from './contract.ts';

/** Enough to fill the tallest screen. */
const NEWEST_ROWS_KEPT = 60;

/** Follows a run's progress. */
export interface Watcher {
  onProgress: (progress: Progress) => void;
  /** The run as it stands. The slices are worked out only now, since a run has many more pages than it has lookers. */
  snapshot(): Live;
}

/** `before` is what the store held of this run when it was taken up. */
export function createWatcher(before: History): Watcher {
  const [earlierRequests, earlierRecords] = before.curve.at(-1) ?? [0, 0];
  let { curve } = before;
  let newest: Live['newest'] = [];
  let latest: Progress | undefined;
  return {
    onProgress(progress) {
      latest = progress;
      curve = thinCurve([...curve, [earlierRequests + progress.requests, progress.records]]);
      newest = [...progress.added.toReversed(), ...newest].slice(0, NEWEST_ROWS_KEPT);
    },
    snapshot: () => ({
      phase: latest?.phase ?? 'sampling',
      records: latest?.records ?? earlierRecords,
      requests: earlierRequests + (latest?.requests ?? 0),
      remaining: latest?.remaining ?? null,
      query: latest?.query ?? null,
      slices: latest?.slices() ?? before.slices,
      curve,
      newest,
    }),
  };
}

const NOTICES_KEPT = 20;

/** What drives a harvest that this studio started. It lives in the server, so that closing the tab does not touch it. */
export interface Runner {
  key: HarvestKey;
  definition: Definition;
  /** Its cookie serves the next run of the same harvest too. */
  request: RunRequest &
    Pick<NewHarvest, 'title' | 'erased'> &
    Pick<HarvestSettings, 'list' | 'next'> & {
      /** The settings of the recipe that it was opened from, until the store has them. */
      recipe?: HarvestSettings;
    };
  activity: Activity;
  watcher: Watcher;
  notices: string[];
  failure: string | null;
  /** The form's fields, once the site has answered. */
  fields: Field[];
  /** How it left the store, once it has ended. */
  left: Report | null;
  /** Whether it has found any record. */
  hasGained: boolean;
  /** Ends the run in good order, and leaves it paused or idle. */
  halt(then: Exclude<Activity, 'running'>): Promise<void>;
}

/** What a harvest must be told at every run, since its store does not keep it. */
export type KeptSettings = Pick<HarvestSettings, 'files' | 'expect' | 'hours'>;

export interface Launch {
  key: HarvestKey;
  store: string;
  definition: Definition;
  request: Runner['request'];
  kept: KeptSettings;
  before: History;
  fields: Field[];
  /** Called once the site has answered, so that a mistyped address leaves no file behind. */
  onStored(): Promise<void>;
}

export interface Runners {
  all(): Runner[];
  of(key: HarvestKey): Runner | undefined;
  /** Throws if the site is being harvested already: two runs would ask twice as often as either promises. */
  requireFree(url: string): void;
  start(launch: Launch): void;
  forget(key: HarvestKey): void;
}

/** The library's settings for how a site is visited. */
export function visitingSettings(request: RunRequest): Omit<HarvestSettings, 'url'> {
  const { delay, maxRequests, contact, acceptTerms, cookie } = request;
  return { delay, maxRequests, contact: contact || undefined, acceptTerms, cookies: cookie ? [cookie] : undefined };
}

/** The library's settings for which harvest is meant. */
export function identifyingSettings({
  key,
  store,
  definition,
}: Pick<Launch, 'key' | 'store' | 'definition'>): HarvestSettings {
  const { url, form, set, bounds, queries } = definition;
  return {
    url,
    form: form ?? undefined,
    set,
    bounds,
    queries: queries ?? undefined,
    store,
    harvest: key.name,
    // However cheap the harvest, the user sees the sample and the estimate first.
    askOver: 0,
    // Here a budget is a ceiling. It is no wish to go on searching after the finds have dried up.
    dryUp: {},
  };
}

function launchRunner(launch: Launch): Runner {
  const { refresh, acceptChanges, approved, details, list, next, erased, recipe } = launch.request;
  const settings = {
    details,
    list,
    next,
    dropIfFound: erased,
    ...recipe,
    ...launch.kept,
    ...identifyingSettings(launch),
    ...visitingSettings(launch.request),
    refresh,
    acceptChanges,
    yes: approved,
  };
  const controller = new AbortController();
  let afterwards: Activity = 'idle';
  const runner: Runner = {
    key: launch.key,
    definition: launch.definition,
    request: launch.request,
    activity: 'running',
    watcher: createWatcher(launch.before),
    notices: [],
    failure: null,
    fields: launch.fields,
    left: null,
    hasGained: false,
    async halt(then) {
      afterwards = then;
      controller.abort();
      await ended;
      if (then === 'idle') runner.activity = then;
    },
  };
  let stored: Promise<void> | undefined;
  const onNotice = (message: string): void => {
    runner.notices = [...runner.notices, message].slice(-NOTICES_KEPT);
  };
  const noteStored = (): Promise<void> => (stored ??= launch.onStored().catch((error) => onNotice(messageOf(error))));
  const onProgress = (progress: Progress): void => {
    runner.watcher.onProgress(progress);
    runner.fields = progress.fields ?? runner.fields;
    runner.hasGained ||= progress.added.length > 0 || ['details', 'files'].includes(progress.phase);
    void noteStored();
  };

  async function work(): Promise<void> {
    try {
      const { report } = await harvest({ ...settings, signal: controller.signal, onProgress, onNotice });
      await noteStored();
      runner.left = report;
      runner.activity = report.stopped?.reason === 'signal' ? afterwards : 'idle';
    } catch (error) {
      runner.failure = messageOf(error);
      runner.activity = 'idle';
    }
  }
  const ended = work();
  return runner;
}

export function createRunners(): Runners {
  const runners = new Map<string, Runner>();
  const idOf = ({ file, name }: HarvestKey): string => `${file}/${name}`;

  function requireFree(url: string): void {
    const { host } = new URL(url);
    for (const { activity, definition } of runners.values()) {
      if (activity !== 'running' || new URL(definition.url).host !== host) continue;
      throw new InputError(`A harvest of ${host} is running already. Pause it, or wait for it to end.`);
    }
  }

  return {
    all: () => [...runners.values()],
    of: (key) => runners.get(idOf(key)),
    requireFree,
    start(launch) {
      requireFree(launch.definition.url);
      runners.set(idOf(launch.key), launchRunner(launch));
    },
    forget: (key) => void runners.delete(idOf(key)),
  };
}
