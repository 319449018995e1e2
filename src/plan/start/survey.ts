import type { Role } from '../../core/controls.ts';
import { type Field, isSameSetting, realChoicesOf, settingOf } from '../../core/query.ts';
import { shareOf } from '../../core/statistics.ts';
import { isCommonCap } from '../../coverage/lists.ts';
import { between, hasBothEnds } from '../controls/axis.ts';
import {
  choiceFieldsOf,
  fieldsWithRole,
  isTickBox,
  modeFieldsOf,
  neutralChoiceOf,
  otherSettingsOf,
  roleOf,
  tickExtremesOf,
} from '../controls/fields.ts';
import { axisOf } from '../controls/learn-axis.ts';
import { holdsDates, rangesOf } from '../controls/ranges.ts';
import { mightBeCap, suspectMuteRefusals } from '../evidence/limits.ts';
import {
  exactTotalOf,
  firstPageOf,
  hasSameFirstPage,
  isRejected,
  isSameList,
  type Listing,
} from '../evidence/listing.ts';
import { firstTextIn, searchableColumnsOf, RecordSet } from '../evidence/records.ts';
import { open } from '../reading.ts';
import { isCounted } from '../splits/by-counts.ts';
import type { Plan, Task } from '../state.ts';
import { guessedAxesOf } from './guesses.ts';
import { needsKeywords } from './needs.ts';
import { learnWhichDate } from './which-date.ts';

const TELLING_RECORDS = 100;
/** Fewer selects than this are as cheaply tried one by one. */
const LEAST_TOGETHER = 3;

/** How one list stands to another, as far as their first pages show. */
type Relation = 'same' | 'wider' | 'narrower' | 'apart' | 'unknown';

/** The size of a list where its first page shows it: by a total, or by being the only page. */
function evidentSizeOf(listing: Listing): number | null {
  const isOnlyPage = !listing.next && !listing.notice && !listing.total && listing.pages.length <= 1;
  const isAnswered = listing.kind === 'results' || listing.kind === 'empty';
  const size = exactTotalOf(listing) ?? (isOnlyPage && isAnswered ? listing.rows.length : null);
  return size !== null && isCommonCap(size) ? null : size;
}

/** The rows of a first page that the other one passes over, up to the last row that they share. */
function passedOver(page: number[], other: number[]): number {
  const inOther = new Set(other);
  return page
    .slice(
      0,
      page.findLastIndex((number) => inOther.has(number)),
    )
    .filter((number) => !inOther.has(number)).length;
}

function relationOf(listing: Listing, reference: Listing): Relation {
  if (listing.kind === 'too-many') return 'unknown';
  if (listing.kind !== 'results') return listing.kind === 'empty' ? 'unknown' : 'narrower';
  const [page, referencePage] = [firstPageOf(listing), firstPageOf(reference)];
  const shared = page.filter((number) => referencePage.includes(number)).length;
  const [size, referenceSize] = [evidentSizeOf(listing), evidentSizeOf(reference)];
  if (shared === 0) return (size ?? 0) > (referenceSize ?? Infinity) ? 'apart' : 'narrower';
  const [adds, drops] = [passedOver(page, referencePage), passedOver(referencePage, page)];
  if (size !== null && size === referenceSize && (listing.total || shared === size)) {
    // Both totals may count only what the site is willing to show.
    return adds > 0 && drops === 0 ? 'wider' : 'same';
  }
  if (adds > 0 && drops > 0) return 'apart';
  if (size !== null && referenceSize !== null && listing.total) {
    if (size > referenceSize) return drops === 0 ? 'wider' : 'apart';
    return adds === 0 ? 'narrower' : 'apart';
  }
  if (adds === drops) return 'unknown';
  return adds > 0 ? 'wider' : 'narrower';
}

/** A tick that seems to narrow is tried again when all else is held, and so cannot hide anything.
 * A tick may narrow ("in stock only"), widen ("include archived") or switch ("show archived"). */
function* surveyTickBox(plan: Plan, field: Field): Task {
  const needsText = yield* needsKeywords(plan);
  for (const setting of tickExtremesOf(field)) {
    const example = plan.example as Listing;
    if (isSameSetting(setting, settingOf(plan.base, field))) continue;
    const listing = yield* open(plan, { ...example.query, [field.name]: setting });
    const relation = isSameList(listing, example) ? 'same' : relationOf(listing, example);
    const isWholeBase = Object.keys(example.query).every((name) => Object.hasOwn(plan.base, name));
    // A few records of one choice may all happen to be alike.
    const isSmallPart =
      fieldsWithRole(plan, plan.fields, 'partition').length > 0 &&
      (evidentSizeOf(example) ?? Infinity) < TELLING_RECORDS;
    if (listing.kind === 'empty') suspectMuteRefusals(plan.limits, listing);
    if (relation === 'wider') {
      plan.base = { ...plan.base, [field.name]: setting };
      plan.example = listing;
    } else if (
      relation === 'apart' ||
      (!needsText && (relation === 'unknown' || (relation === 'same' && (!isWholeBase || isSmallPart))))
    ) {
      plan.controls.roles.set(field.name, 'partition');
    }
  }
}

/** A select that looks like an order may filter, and one that looks like a filter with no "All" may only order. */
function* surveySelect(plan: Plan, field: Field): Task {
  const example = plan.example as Listing;
  const exampleSize = evidentSizeOf(example);
  // A register may be as long in each year, and begin with the same rows.
  if (field.hint === 'year') return;
  // Without a size or a total to compare, an answer would say nothing.
  if (exampleSize === null && exactTotalOf(example) === null) return;
  // Two choices may be of equal size by chance. Three seldom are, and the challenge at the end would show that.
  for (const setting of otherSettingsOf(field, example.query)
    .toReversed()
    .slice(0, field.hint === 'sort' ? 1 : 2)) {
    const listing = yield* open(plan, { ...example.query, [field.name]: setting });
    // Round totals may agree because both are capped, but then the rows would differ.
    if (isSameList(listing, example)) {
      plan.controls.roles.set(field.name, 'order');
      plan.unchanging.add(field.name);
      return;
    }
    const size = evidentSizeOf(listing);
    if (size === null || exampleSize === null || isRejected(listing)) return;
    const isOtherPage = !listing.next && !new RecordSet(example.rows).hasAll(listing.rows);
    if (size !== exampleSize || isOtherPage) {
      plan.controls.roles.set(field.name, neutralChoiceOf(field) ? 'filter' : 'partition');
      return;
    }
    // Different lists have one total too where it counts only what the site shows.
    if (listing.next && mightBeCap(plan.limits, size)) return;
    if (listing.total || relationOf(listing, example) === 'same') plan.controls.roles.set(field.name, 'order');
  }
}

/** "Format" also names books and films. Such a field is known by its choices, which are then values of a column. */
function surveyFormat(plan: Plan, field: Field): void {
  const rows = plan.example?.values.map((record) => record.values) ?? [];
  const names = new Set(
    realChoicesOf(field).flatMap(({ label, setting }) => [label, String(setting)].map((name) => name.toLowerCase())),
  );
  const isShown = searchableColumnsOf(rows).some(
    (column) => shareOf(rows, (row) => names.has(firstTextIn(row, column).toLowerCase())) > 0.5,
  );
  if (isShown)
    plan.controls.roles.set(
      field.name,
      neutralChoiceOf(field) && settingOf(plan.base, field).length === 0 ? 'filter' : 'partition',
    );
}

/** Changes some selects all at once. True if that shows them all to leave the records as they are. */
function* surveyTogether(plan: Plan, selects: Field[]): Task<boolean> {
  const example = plan.example as Listing;
  if (selects.length < LEAST_TOGETHER || exactTotalOf(example) === null) return false;
  const changes = selects.map((field) => [field.name, otherSettingsOf(field, example.query).at(-1) ?? field.initial]);
  const listing = yield* open(plan, { ...example.query, ...Object.fromEntries(changes) });
  const areSorts = selects.every(({ hint }) => hint === 'sort');
  if (areSorts ? exactTotalOf(listing) !== exactTotalOf(example) : !isSameList(listing, example)) return false;
  for (const { name } of selects) plan.controls.roles.set(name, 'order');
  for (const { name } of areSorts ? [] : selects) plan.unchanging.add(name);
  return true;
}

/** With no size to go by, choices that start alike pass for one list. They may yet differ in the date that would divide it. */
function* surveyRanges(plan: Plan): Task {
  const example = plan.example as Listing;
  if (plan.needed.length > 0 || evidentSizeOf(example) !== null || exactTotalOf(example) !== null) return;
  const [range] = rangesOf(plan.fields).filter(hasBothEnds);
  for (const field of range ? modeFieldsOf(plan, 'partition') : []) {
    const other = { [field.name]: otherSettingsOf(field, example.query)[0] ?? field.initial };
    if (range && hasSameFirstPage(yield* open(plan, { ...example.query, ...other }), example))
      return yield* learnWhichDate(plan, range);
  }
}

/**
 * Blank dates may stand for a recent period, and the range is then needed. The challenge at the end asks that of a
 * search for everything, which a form with a choice that always constrains does not have.
 */
function* surveyBlankDates(plan: Plan): Task {
  const example = plan.example as Listing;
  if (plan.needed.length > 0 || fieldsWithRole(plan, plan.fields, 'partition').length === 0) return;
  const range = rangesOf(plan.fields).find((each) => hasBothEnds(each) && each.from.every(holdsDates));
  const isBlank = range && [...range.from, ...range.to].every((field) => settingOf(example.query, field) === '');
  const [guess] = isBlank ? guessedAxesOf(plan, range) : [];
  if (!range || !guess) return;
  const listing = yield* open(plan, { ...example.query, ...between(guess, ...guess.domain) });
  const size = evidentSizeOf(example);
  const isLonger =
    size !== null && (exactTotalOf(listing) ?? listing.rows.length + Number(Boolean(listing.next))) > size;
  const addsRows = relationOf(listing, example) === 'wider';
  const axis = isLonger || addsRows ? yield* axisOf(plan, range) : null;
  if (!axis) return;
  axis.opens = [false, false];
  plan.needed.push(range.id);
}

/** Checks the guesses about those fields that could hide records while left as they are. */
export function* surveyChoices(plan: Plan): Task {
  const fields = choiceFieldsOf(plan.fields).filter(
    ({ name }) =>
      !plan.needed.includes(name) && plan.controls.roles.get(name) !== 'partition' && !isCounted(plan, plan.root, name),
  );
  for (const field of fields) {
    if (field.hint === 'format') surveyFormat(plan, field);
    else if (isTickBox(field) && roleOf(plan, field) === 'filter') yield* surveyTickBox(plan, field);
  }
  const withRole = (role: Role): Field[] =>
    fields.filter((field) => roleOf(plan, field) === role && field.hint !== 'format' && !isTickBox(field));
  const orders =
    evidentSizeOf(plan.example as Listing) === null ? withRole('order').filter(({ hint }) => !hint) : withRole('order');
  for (const selects of [withRole('partition'), orders])
    if (!(yield* surveyTogether(plan, selects))) for (const field of selects) yield* surveySelect(plan, field);
  yield* surveyRanges(plan);
  yield* surveyBlankDates(plan);
}
