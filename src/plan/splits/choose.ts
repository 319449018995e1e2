import { type Field, type Query, realChoicesOf } from '../../core/query.ts';
import { hasBothEnds, takesOneValue } from '../controls/axis.ts';
import { comparisonsOf } from '../controls/comparisons.ts';
import { choiceFieldsOf, fieldsWithRole, isTickBox, textBoxesOf } from '../controls/fields.ts';
import { axisOf } from '../controls/learn-axis.ts';
import { prefixBoxOf } from '../controls/prefix-box.ts';
import { type RangeFields, rangesOf } from '../controls/ranges.ts';
import { sizeOf } from '../evidence/limits.ts';
import { exactTotalOf } from '../evidence/listing.ts';
import { LONGEST_PREFIX } from '../evidence/records.ts';
import type { Slice } from '../evidence/slice.ts';
import { inStoredOrder } from '../resume.ts';
import type { Plan, Task } from '../state.ts';
import { areaSplitter } from './by-area.ts';
import { addsUp, facetSplitter, facetsOf, isCounted, pagesFor } from './by-counts.ts';
import { filterSplitter, partitionSplitter } from './by-options.ts';
import { prefixSplitter } from './by-prefix.ts';
import { lastValueSplitter, rangeSplitter } from './by-range.ts';
import type { Splitter } from './splitter.ts';

/** A control that may be able to divide a slice. Finding out can cost requests, so it waits until it is wanted. */
interface Prospect {
  id: string;
  learn(): Task<Splitter | null>;
}

export type SplitOption = Splitter | Prospect;

export function* splitterOf(candidate: SplitOption): Task<Splitter | null> {
  return 'learn' in candidate ? yield* candidate.learn() : candidate;
}

function rangeCandidate(plan: Plan, { settings, ...range }: RangeFields & { settings?: Query }): SplitOption {
  function* learn(): Task<Splitter | null> {
    const axis = yield* axisOf(plan, range, settings);
    if (!axis) return null;
    return hasBothEnds(axis) || takesOneValue(axis) ? rangeSplitter(plan, axis) : lastValueSplitter(plan, axis);
  }
  return { id: range.id, learn };
}

function prefixCandidate(plan: Plan, field: Field): SplitOption {
  function* learn(): Task<Splitter | null> {
    const box = yield* prefixBoxOf(plan, field);
    return box && prefixSplitter(plan, box);
  }
  return { id: field.name, learn };
}

/** The filters, those first that have just enough choices. Each choice costs a request, and too few overflow again. */
function filtersOf(plan: Plan, slice: Slice): Field[] {
  const { cap, longest } = plan.limits;
  const size = slice.listing && sizeOf(plan.limits, slice.listing);
  const wanted = size ? (2 * size) / Math.max(1, cap ?? longest) : 10;
  const misfit = (field: Field): number => Math.abs(Math.log(realChoicesOf(field).length / wanted));
  return fieldsWithRole(plan, slice.fields, 'filter').sort((left, right) => misfit(left) - misfit(right));
}

function isFree(slice: Slice, { id }: SplitOption): boolean {
  return !slice.spent.includes(id) && !slice.tried.includes(id) && (slice.stems.get(id)?.length ?? 0) < LONGEST_PREFIX;
}

/** The controls that have not been tried on a slice, the most promising first. */
export function candidatesFor(plan: Plan, slice: Slice): SplitOption[] {
  const ranges = [...rangesOf(slice.fields), ...comparisonsOf(slice.fields)];
  const boxes = textBoxesOf(slice.fields);
  const facets = facetsOf(plan, slice).sort((left, right) => pagesFor(plan, left) - pagesFor(plan, right));
  const filters = filtersOf(plan, slice).filter(({ name }) => !isCounted(plan, slice, name));
  const isLoneBox = (field: Field): boolean => isTickBox(field) && !field.multiple;
  const free = (candidates: SplitOption[]): SplitOption[] => candidates.filter((candidate) => isFree(slice, candidate));

  const counted = free(facets.filter((facet) => addsUp(facet, slice)).map((facet) => facetSplitter(plan, facet)));
  const quick = free([
    ...slice.fields.filter((field) => field.boundingBox).map((field) => areaSplitter(plan, field)),
    ...ranges.filter(hasBothEnds).map((range) => rangeCandidate(plan, range)),
    ...filters.filter((field) => !isLoneBox(field)).map((field) => filterSplitter(plan, field)),
    ...facets
      .filter((facet) => !addsUp(facet, slice) && !filters.some(({ name }) => name === facet.field))
      .map((facet) => facetSplitter(plan, facet)),
  ]);
  const prefixes = free(boxes.map((box) => prefixCandidate(plan, box)));
  const slow = free([
    ...ranges.filter((range) => !hasBothEnds(range)).map((range) => rangeCandidate(plan, range)),
    ...filters.filter(isLoneBox).map((field) => filterSplitter(plan, field)),
  ]);
  // Without a total, a split by options or ranges must be checked by a second one. A split by prefixes need not be.
  const needsCheck = exactTotalOf(slice.listing) === null && !slice.isCheck && slice.splits.length === 0;
  const isMap = slice.fields.some((field) => field.boundingBox);
  const prefersPrefixes = needsCheck && !isMap && (counted.length + quick.length < 2 || slice.stems.size > 0);
  const all = prefersPrefixes ? [...prefixes, ...quick, ...slow] : [...quick, ...prefixes, ...slow];
  return inStoredOrder(plan, slice, [...counted, ...all]);
}

/** The control that must be set before a slice can be asked for, if there is one. */
export function obligationOf(plan: Plan, slice: Slice): SplitOption | null {
  const isUnset = (id: string): boolean => !slice.spent.includes(id) && !slice.stems.has(id) && !slice.spans.has(id);
  const partitions = fieldsWithRole(plan, slice.fields, 'partition').filter((field) => isUnset(field.name));
  // A box is tried on the whole database, where it cannot seem to do nothing by chance.
  const partition = partitions.find(isTickBox) ?? partitions[0];
  if (partition) return partitionSplitter(plan, partition);

  for (const id of plan.needed.filter(isUnset)) {
    const select = choiceFieldsOf(slice.fields).find((field) => field.name === id);
    if (select) return filterSplitter(plan, select);
    const map = slice.fields.find((field) => field.name === id && field.boundingBox);
    if (map) return areaSplitter(plan, map);
    const range = rangesOf(slice.fields).find((each) => each.id === id);
    if (range) return rangeCandidate(plan, range);
    const box = textBoxesOf(slice.fields).find((field) => field.name === id);
    if (box) return prefixCandidate(plan, box);
  }
  return null;
}
