import { isDeepStrictEqual } from 'node:util';
import { memoize } from '../../core/memoize.ts';
import type { SiteRecipe } from '../../recipe/site.ts';
import type { LearnedTemplate, Wrapper } from '../../extract/index.ts';
import type { Session } from '../../net/contract.ts';
import { formatWrapper, parseWrapper, readWrapperFile } from '../pages/wrapper-file.ts';
import { siteWithout, templateWithout, wrapperWithout } from '../dropping/learned.ts';
import type { HarvestOptions } from '../options.ts';
import { type Learner, startLearning } from '../site/knowledge.ts';
import { columnChoicesOf, type RunState } from '../state.ts';
import { redacted } from './redaction.ts';
import { learnedOf, templateOf } from './template.ts';

/** What a run knows of its site, as it learns more. */
export interface RunLearner extends Learner {
  /** Puts what has been learned in the run's recipe, where each part stays the same object until it changes. */
  save(): void;
}

/** Starts from a run's recipe. With a session, none of its secrets gets into that: a sample link may hold a key. */
export function learnerOf({ recipe }: RunState, session?: Session): RunLearner {
  const drop = recipe.columns.user?.drop ?? [];
  const fitToStore = <Part>(part: Part): Part => (session ? redacted(session, part) : part);
  const [siteToStore, listToStore] = [
    memoize((site: SiteRecipe) => fitToStore(siteWithout(site, drop))),
    memoize((list: LearnedTemplate) => fitToStore(templateWithout(list, drop, recipe.list.user !== null))),
  ];
  const known = {
    ...startLearning(recipe.site.learned, templateOf(recipe.list), recipe.site.user),
    save(): void {
      if (known.site.entry) recipe.site.learned = siteToStore(known.site);
      recipe.list.learned = listToStore(learnedOf(known.template));
    },
  };
  return known;
}

/** A wrapper given by its file or in memory, checked either way. */
export async function loadWrapper(given: string | Wrapper): Promise<Wrapper> {
  return typeof given === 'string' ? readWrapperFile(given) : parseWrapper(formatWrapper(given), 'The wrapper');
}

/** A wrapper other than the run's own replaces it, and the stored pages are then read again. */
export async function chooseWrapper(state: RunState, options: HarvestOptions): Promise<void> {
  if (options.wrapper === undefined) {
    if (state.recipe.list.user)
      options.onNotice?.('Reading with the wrapper that was given before. --no-wrapper puts it aside.');
  } else {
    const wrapper =
      options.wrapper === null ? null : wrapperWithout(await loadWrapper(options.wrapper), columnChoicesOf(state).drop);
    if (!isDeepStrictEqual(wrapper, state.recipe.list.user)) {
      state.recipe.list.user = wrapper;
      state.recipe.identity.learned = null;
      state.recipe.columns.learned = null;
      state.stale = true;
    }
  }
}

/** Settles whether the run reads the records' own pages, and how. A command that does not say goes on as the last did. */
export async function chooseDetails(
  state: RunState,
  { details, detailWrapper, onNotice }: HarvestOptions,
): Promise<void> {
  if (details === undefined && !detailWrapper && state.details)
    onNotice?.('Reading the detail pages, as before. --no-details leaves them out.');
  if (detailWrapper)
    state.recipe.detail.user = wrapperWithout(await readWrapperFile(detailWrapper), columnChoicesOf(state).drop);
  state.details = details ?? (detailWrapper !== undefined || state.details);
  if (!state.details) state.recipe.detail.user = null;
}
