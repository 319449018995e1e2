import { isDeepStrictEqual } from 'node:util';
import { memoize } from '../../core/memoize.ts';
import type { LearnedTemplate } from '../../extract/index.ts';
import type { Session } from '../../net/contract.ts';
import { createSiteReader, type SiteReader, type Wrapper } from '../../extract/wrapper/index.ts';
import { formatWrapper, parseWrapper, readWrapperFile } from '../pages/wrapper-file.ts';
import type { HarvestOptions } from '../options.ts';
import type { RunState } from '../state.ts';
import { redacted } from './redaction.ts';

/** A wrapper given by its file or in memory, checked either way. */
export async function loadWrapper(given: string | Wrapper): Promise<Wrapper> {
  return typeof given === 'string' ? readWrapperFile(given) : parseWrapper(formatWrapper(given), 'The wrapper');
}

/** The run's reader. A wrapper other than the run's own replaces it, and the stored pages are then read again. */
export async function readerFor(state: RunState, options: HarvestOptions, session: Session): Promise<SiteReader> {
  if (options.wrapper === undefined) {
    if (state.recipe.list.user)
      options.onNotice?.('Reading with the wrapper that was given before. --no-wrapper puts it aside.');
  } else {
    const wrapper = options.wrapper === null ? null : await loadWrapper(options.wrapper);
    if (!isDeepStrictEqual(wrapper, state.recipe.list.user)) {
      state.recipe.list.user = wrapper;
      state.recipe.identity.learned = null;
      state.recipe.columns.learned = null;
      state.stale = true;
    }
  }
  const reader = createSiteReader({
    saved: state.recipe.list.learned ?? undefined,
    wrapper: state.recipe.list.user ?? undefined,
  });
  // What is learned holds sample values, and a link among them may hold a key or a session.
  const fitToStore = memoize((learned: LearnedTemplate) => redacted(session, learned));
  return {
    ...reader,
    get revision() {
      return reader.revision;
    },
    save: () => fitToStore(reader.save()),
  };
}

/** Settles whether the run reads the records' own pages, and how. A command that does not say goes on as the last did. */
export async function chooseDetails(
  state: RunState,
  { details, detailWrapper, onNotice }: HarvestOptions,
): Promise<void> {
  if (details === undefined && !detailWrapper && state.details)
    onNotice?.('Reading the detail pages, as before. --no-details leaves them out.');
  if (detailWrapper) state.recipe.detail.user = await readWrapperFile(detailWrapper);
  state.details = details ?? (detailWrapper !== undefined || state.details);
  if (!state.details) state.recipe.detail.user = null;
}
