import { InputError, messageOf } from '../core/errors.ts';
import { type Definition, type HarvestSettings, type History, harvest, type Progress } from '../index.ts';
import type { Activity, HarvestKey, NewHarvest, RunRequest } from './contract.ts';
import { createWatcher, type Watcher } from './live.ts';

const NOTICES_KEPT = 20;

/** A run that this studio started. It lives in the server, so that closing the tab does not touch it. */
export interface Run {
  key: HarvestKey;
  definition: Definition;
  /** Its cookie serves the next run of the same harvest too. */
  request: RunRequest & Pick<NewHarvest, 'title'>;
  activity: Activity;
  watcher: Watcher;
  notices: string[];
  failure: string | null;
  /** Ends the run in good order, and leaves it paused or idle. */
  halt(then: Exclude<Activity, 'running'>): Promise<void>;
}

export interface Launch {
  key: HarvestKey;
  store: string;
  definition: Definition;
  request: Run['request'];
  before: History;
  /** Called once the site has answered, so that a mistyped address leaves no file behind. */
  onStored(): Promise<void>;
}

export interface Runs {
  all(): Run[];
  of(key: HarvestKey): Run | undefined;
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
  if (queries) {
    throw new InputError('This harvest follows a file of queries. Use its `dredge harvest` command to change it.');
  }
  return {
    url,
    form: form ?? undefined,
    set,
    bounds,
    store,
    harvest: key.name,
    // However cheap the harvest, the user sees the sample and the estimate first.
    askOver: 0,
    // Here a budget is a ceiling. It is no wish to go on searching after the finds have dried up.
    dryUp: {},
  };
}

function launchRun(launch: Launch): Run {
  const { refresh, approved } = launch.request;
  const settings = { ...identifyingSettings(launch), ...visitingSettings(launch.request), refresh, yes: approved };
  const controller = new AbortController();
  let afterwards: Activity = 'idle';
  const run: Run = {
    key: launch.key,
    definition: launch.definition,
    request: launch.request,
    activity: 'running',
    watcher: createWatcher(launch.before),
    notices: [],
    failure: null,
    async halt(then) {
      afterwards = then;
      controller.abort();
      await ended;
      if (then === 'idle') run.activity = then;
    },
  };
  let stored: Promise<void> | undefined;
  const onNotice = (message: string): void => {
    run.notices = [...run.notices, message].slice(-NOTICES_KEPT);
  };
  const noteStored = (): Promise<void> => (stored ??= launch.onStored().catch((error) => onNotice(messageOf(error))));
  const onProgress = (progress: Progress): void => {
    run.watcher.onProgress(progress);
    void noteStored();
  };

  async function work(): Promise<void> {
    try {
      const { report } = await harvest({ ...settings, signal: controller.signal, onProgress, onNotice });
      await noteStored();
      run.activity = report.stopped?.reason === 'signal' ? afterwards : 'idle';
    } catch (error) {
      run.failure = messageOf(error);
      run.activity = 'idle';
    }
  }
  const ended = work();
  return run;
}

export function createRuns(): Runs {
  const runs = new Map<string, Run>();
  const idOf = ({ file, name }: HarvestKey): string => `${file}/${name}`;

  function requireFree(url: string): void {
    const { host } = new URL(url);
    for (const { activity, definition } of runs.values()) {
      if (activity !== 'running' || new URL(definition.url).host !== host) continue;
      throw new InputError(`A harvest of ${host} is running already. Pause it, or wait for it to end.`);
    }
  }

  return {
    all: () => [...runs.values()],
    of: (key) => runs.get(idOf(key)),
    requireFree,
    start(launch) {
      requireFree(launch.definition.url);
      runs.set(idOf(launch.key), launchRun(launch));
    },
    forget: (key) => void runs.delete(idOf(key)),
  };
}
