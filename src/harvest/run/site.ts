import type { HttpResponse } from '../../core/http.ts';
import type { Query } from '../../core/query.ts';
import { placeOf, type Question } from '../../plan/index.ts';
import type { Session } from '../../net/contract.ts';
import { type OpenSite, openSite } from '../site/index.ts';
import type { SiteReading } from '../site/paging.ts';
import { withoutLogin } from '../definition.ts';
import type { HarvestOptions } from '../options.ts';
import type { Dropper } from '../dropping/arrival.ts';
import { startWithout } from '../dropping/learned.ts';
import { columnChoicesOf, type RunState } from '../state.ts';
import { spellKey } from './choices.ts';
import type { NewPage } from './collector.ts';
import { isRanged, openAddresses } from './ranged-address.ts';
import type { RunLearner } from './reader.ts';
import { redacted, redactedResponse } from './redaction.ts';
import { storedContextOf, withLastingLink } from './reread.ts';

/** The live site. It is not contacted until something is asked that the store cannot answer. */
export interface Site {
  /** Reads the search page, and notes in the state what it offers if that is not yet known. */
  open(): Promise<void>;
  /** Gives the run's fields the purposes that this release sees in them, where another release began it. */
  reviseHints(): Promise<void>;
  /** The answer to a question, fit to be stored: no cookie or credential is left in it. */
  ask(question: Question, repeat: number): Promise<{ page: NewPage; response: HttpResponse | null }>;
  close(): Promise<void>;
}

export interface SiteParts {
  options: HarvestOptions;
  session: Session;
  known: RunLearner;
  state: RunState;
  pinned: Query;
  dropper: Dropper | null;
}

export function createSite({ options, session, known, state, pinned, dropper }: SiteParts): Site {
  let source: OpenSite | undefined;
  let requestsCounted = 0;

  async function opened(): Promise<OpenSite> {
    if (source) return source;
    const { form, acceptTerms, onNotice = () => {} } = options;
    const url = withoutLogin(options.url);
    source = await (isRanged(url) ? openAddresses : openSite)({
      session,
      url,
      known,
      form: form === 'none' ? undefined : form,
      pinned,
      acceptTerms,
      onNotice,
      isResumed: state.start !== null,
    });
    state.start ??= redacted(session, { outline: source.outline, pinned: source.pinned });
    known.save();
    state.start = startWithout(state, columnChoicesOf(state).drop);
    return source;
  }

  async function read(question: Question): Promise<SiteReading & { fields?: NewPage['answer']['fields'] }> {
    const live = await opened();
    if (question.ask === 'page') return live.read(question.query, question.cursor);
    return {
      answer: { kind: 'empty', sightings: [], next: null },
      response: null,
      fields: await live.fields(question.partial),
    };
  }

  return {
    async open() {
      await opened();
    },
    async reviseHints() {
      const live = new Map((await opened()).outline.fields.map(({ name, hint }) => [name, { hint }]));
      if (!state.start) return;
      const { outline } = state.start;
      const fields = outline.fields.map((field) => ({ ...field, ...live.get(field.name) }));
      state.start = { ...state.start, outline: { ...outline, fields } };
    },
    async ask(question, repeat) {
      const { answer, response, readAs, fields } = await read(question);
      const { sightings, ...said } = answer;
      spellKey(state, Object.keys(sightings[0]?.taught ?? sightings[0]?.values ?? {}));
      const requests = session.requests - requestsCounted;
      requestsCounted = session.requests;
      const page: NewPage = {
        ...placeOf(question),
        answer: redacted(session, {
          ...said,
          requests,
          bytes: response?.body.length ?? 0,
          repeat,
          url: response?.url,
          ...(readAs && storedContextOf(readAs, answer)),
          fields,
        }),
        sightings: redacted(session, sightings.map(withLastingLink)),
        fetchedAt: new Date().toISOString(),
      };
      const kept = response && redactedResponse(session, response);
      return dropper ? dropper.results(page, kept) : { page, response: kept };
    },
    close: async () => source?.close(),
  };
}
