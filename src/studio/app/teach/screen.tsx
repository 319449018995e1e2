import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Teaching, Trial } from '../../../internal.ts';
import type { TeachingPages, HarvestKey } from '../../contract.ts';
import { get, pathOf, post, save } from '../api.ts';
import { Fields, useFieldsOf } from '../fields.ts';
import { useAction, useResource, useSettled, useTitle } from '../hooks.ts';
import { useKept } from '../kept.ts';
import { Confirm } from '../parts/confirm.tsx';
import { Callout, Waiting } from '../parts/feedback.tsx';
import { Icon } from '../parts/icon.tsx';
import { goTo, linkTo } from '../routes.ts';
import { Examples } from './examples.tsx';
import { Findings } from './findings.tsx';
import {
  EMPTY_LESSON,
  type Lesson,
  type Picked,
  teachingOf,
  withCorrection,
  withFurtherPick,
  withPick,
} from './lesson.ts';
import { PageCard } from './page-card.tsx';
import type { Manner } from './picking.ts';

/** Long enough that a run of clicks or keys is learned from once. */
const LEARNING_PAUSE_MS = 200;

interface TeachProps {
  harvest: HarvestKey;
  firstPage?: number;
}

interface HeadProps {
  harvest: HarvestKey;
  /** Null while there is nothing sound to apply. */
  teaching: Teaching | null;
  /** The harvest is now read by something that was taught here. */
  taught?: boolean;
}

function Head({ harvest, teaching, taught }: HeadProps): JSX.Element {
  const [applying, saving] = [useAction(), useAction()];
  const [isAsking, setAsking] = useState(false);
  const apply = async (wanted: Teaching | null): Promise<void> => {
    await post(pathOf(harvest, 'teaching/apply'), wanted);
    goTo({ screen: 'harvest', harvest });
  };
  return (
    <>
      <div class="page-head">
        <h1>Teach by clicking</h1>
        <div class="buttons">
          <a class="button" href={linkTo({ screen: 'harvest', harvest })}>
            Back to the table
          </a>
          {taught && (
            <button type="button" onClick={() => setAsking(true)}>
              Undo the teaching
            </button>
          )}
          <button
            type="button"
            disabled={!teaching}
            onClick={() => saving.run(() => save(pathOf(harvest, 'teaching/wrapper'), teaching))}
          >
            <Icon name="download" />
            Save the wrapper
          </button>
          <button
            type="button"
            class="primary"
            disabled={!teaching}
            onClick={() => applying.run(() => apply(teaching))}
          >
            <Icon name="check" />
            {applying.busy ? 'Reading the pages…' : 'Apply to the whole harvest'}
          </button>
        </div>
      </div>
      <Callout tone="bad" text={applying.error ?? saving.error} />
      {isAsking && (
        <Confirm
          title="Undo the teaching?"
          action="Undo it"
          onConfirm={() => apply(null)}
          onClose={() => setAsking(false)}
        >
          <p>
            The table gets back the columns that Dredge found by itself, as you had named and hidden them. Your examples
            stay here only until this tab is closed: save the wrapper first to keep what they taught.
          </p>
        </Confirm>
      )}
    </>
  );
}

function Workbench({ harvest, firstPage, pages, teaching: earlier }: TeachProps & TeachingPages): JSX.Element {
  const [lesson, setLesson] = useKept<Lesson>(
    pathOf(harvest, 'teaching'),
    earlier ? { ...earlier, record: 0, column: null } : EMPTY_LESSON,
  );
  const [page, setPage] = useState(
    pages.find((id) => id === (firstPage ?? lesson.records[lesson.record]?.page)) ?? pages[0] ?? 0,
  );
  const beforeLastPick = useRef(lesson);
  const teaching = teachingOf(lesson);
  const question = useSettled(teaching && JSON.stringify({ teaching, page }), LEARNING_PAUSE_MS);
  const trial = useResource(question, () => post<Trial>(pathOf(harvest, 'teaching/try'), JSON.parse(question ?? '')));
  const shown = teaching && !trial.error ? trial.value : undefined;

  const change = (changed: Lesson): void => {
    setLesson(changed);
    const moved = changed.record !== lesson.record || changed.column !== lesson.column;
    if (moved) setPage(changed.records[changed.record]?.page ?? page);
  };
  const pick = (picked: Picked, { isFurther, isInstead }: Manner): void =>
    setLesson((before) => {
      if (!isInstead) beforeLastPick.current = before;
      return (isFurther ? withFurtherPick : withPick)(beforeLastPick.current, picked);
    });
  return (
    <Fields value={useFieldsOf(harvest)}>
      <Head harvest={harvest} teaching={shown ? teaching : null} taught={earlier !== null} />
      <div class="workbench">
        <PageCard
          harvest={harvest}
          pages={pages}
          page={page}
          lesson={lesson}
          found={shown?.pages.find(({ id }) => id === page)?.records ?? []}
          onTurn={setPage}
          onPick={pick}
        />
        <Examples lesson={lesson} page={page} doubts={shown?.doubts ?? []} onChange={change} />
        <Findings
          trial={teaching && trial}
          onShow={setPage}
          onCorrect={(id, found, column) => {
            setLesson(withCorrection(lesson, id, found, column));
            setPage(id);
          }}
        />
      </div>
    </Fields>
  );
}

export function TeachScreen(props: TeachProps): JSX.Element {
  const path = pathOf(props.harvest, 'teaching');
  const { value, error } = useResource(path, () => get<TeachingPages>(path));
  useTitle('Teach');
  const nothing =
    value && 'None of this harvest’s stored pages is a web page with records on it, so there is nothing to click.';
  return (
    <main class="wide stack">
      {value?.pages.length ? (
        <Workbench {...props} {...value} />
      ) : (
        <>
          <Head harvest={props.harvest} teaching={null} />
          <Callout tone={error ? 'bad' : 'plain'} text={error ?? nothing} />
          {!value && !error && <Waiting>Opening the stored pages…</Waiting>}
        </>
      )}
    </main>
  );
}
