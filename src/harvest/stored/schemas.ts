import { z } from 'zod';
import { querySchema } from '../../core/controls.ts';
import type { Coverage } from '../../core/coverage.ts';
import { Status } from '../../core/errors.ts';
import { RECIPE_VERSION, recipeSchema } from '../../recipe/recipe.ts';
import { fieldSchema, names, schemaOf } from '../../store/values.ts';
import type { Definition } from '../definition.ts';
import type { Report } from '../report.ts';
import type { HarvestState, NewOnly, RunState } from '../state.ts';

// What a harvest keeps in its store, as it is checked when read. A new key needs a default, or must be optional:
// stores of earlier releases lack it.

const count = z.number();
const counts = z.array(count);
const gaps = z.array(z.object({ query: querySchema, reason: z.string(), size: count.nullable(), advice: z.string() }));
const childTables = z.array(z.object({ name: z.string(), columns: names }));

export const definitionSchema = schemaOf<Definition>()(
  z.object({
    url: z.string(),
    form: z.union([count, z.literal('none')]).nullable(),
    set: querySchema,
    queries: z.array(querySchema).nullable(),
    bounds: z.array(z.object({ field: z.string(), min: z.string().nullable(), max: z.string().nullable() })),
  }),
);

export const harvestStateSchema = schemaOf<HarvestState>()(z.object({ partials: z.record(z.string(), z.string()) }));

const coverage = schemaOf<Coverage>()(
  z.object({
    verdict: z.enum(['complete', 'estimated', 'incomplete']),
    complete: z.boolean(),
    estimate: count.nullable(),
    interval: z.tuple([count, count]).nullable(),
    basis: z.string(),
    scope: z.string().nullable(),
    gaps,
  }),
);

export const reportSchema = schemaOf<Report>()(
  z.object({
    url: z.string(),
    harvest: z.string(),
    run: count,
    status: z.enum(Status),
    records: count,
    requests: count,
    totalRequests: count,
    pages: count,
    columns: names,
    droppedColumns: names,
    unplacedText: z.string().optional(),
    carried: z.array(z.object({ column: z.string(), given: z.string(), value: z.string().nullish() })).optional(),
    queries: z
      .object({
        count,
        fields: z.record(z.string(), z.string()),
        matched: count,
        noMatch: z.array(querySchema),
        notAsked: z.array(z.object({ query: querySchema, reason: z.string() })),
      })
      .optional(),
    childTables,
    startedAt: z.string(),
    endedAt: z.string(),
    coverage,
    stopped: z
      .object({
        reason: z.enum(['budget', 'signal', 'blocked', 'login', 'consent', 'approval', 'running']),
        message: z.string(),
      })
      .nullable(),
    remaining: z
      .object({ requests: count, seconds: count, bytes: count, records: count.nullable(), atLeast: z.boolean() })
      .nullable(),
    changes: z
      .object({
        added: count,
        changed: count,
        removed: count,
        unconfirmed: count,
        columns: z.object({ added: names, removed: names, restless: names }),
      })
      .nullable(),
  }),
);

const start = schemaOf<RunState['start']>()(
  z.object({ outline: z.object({ fields: z.array(fieldSchema), text: z.string() }), pinned: querySchema }).nullable(),
);

const knownTabs = z.object({ ids: z.object({ names, isEach: z.boolean() }), captions: names });

const runState: z.ZodType<RunState> = z.looseObject({
  start,
  recipe: recipeSchema,
  release: z.string().optional(),
  planned: z
    .object({
      coverage,
      aim: z
        .object({ expect: count.nullable(), dryUp: z.object({ requests: count, share: count }).nullable() })
        .optional(),
    })
    .optional(),
  controlsAtStart: recipeSchema.shape.controls,
  details: z.boolean(),
  stale: z.boolean(),
  seenDropped: names.optional(),
  erasing: z.enum(['values', 'free space']).optional(),
  evidence: z.object({
    sample: counts,
    sampleRows: count,
    puzzles: counts,
    puzzleRows: count,
    learnedFrom: z.tuple([count, count]),
  }),
  queryColumns: z.array(z.object({ given: z.string(), column: z.string() })).optional(),
  carry: z.record(z.string(), z.string()).optional(),
  optionColumns: z.array(z.object({ field: z.string(), column: z.string(), isAlwaysSet: z.boolean() })).optional(),
  newOnly: schemaOf<NewOnly>()(
    z.object({
      since: z.string(),
      gaps,
      linkGaps: gaps,
      lists: z.array(
        z.object({ query: querySchema, total: count.nullable(), end: z.object({ page: count }).nullable() }),
      ),
      order: z.enum(['newest', 'oldest', 'other', 'unknown']),
      orderedBy: z.string().nullable(),
      dated: names,
      sort: querySchema.optional(),
      dateField: z.object({ name: z.string(), label: z.string(), column: z.string() }).nullable(),
    }),
  ).optional(),
  distrustsValidators: z.boolean().optional(),
  linked: schemaOf<RunState['linked']>()(
    z.object({ columns: names, childTables, gaps, misfit: z.boolean(), tabs: knownTabs.optional() }),
  ),
  approved: z.object({
    lists: z.boolean(),
    links: z.boolean(),
    unaskedSeconds: count.nullable(),
    tabs: z.boolean().optional(),
  }),
});

const format1State = z.looseObject({
  knowledge: z.object({ given: z.unknown(), gained: z.unknown() }),
  sourceMemory: z.unknown(),
  reader: z.unknown(),
  wrapper: z.unknown(),
  detailWrapper: z.unknown(),
  rule: z.unknown(),
  columns: names,
});

/** Format 1 had no recipe. What it had learned goes into one as it is, and the recipe drops what no longer fits. */
function withRecipe(stored: unknown): unknown {
  const old = format1State.safeParse(stored).data;
  if (!old) return stored;
  const { knowledge, sourceMemory, reader, wrapper, detailWrapper, rule, columns, ...rest } = old;
  const recipe = {
    version: RECIPE_VERSION,
    site: { learned: sourceMemory },
    controls: { learned: knowledge.gained ?? knowledge.given },
    list: { learned: reader, user: wrapper },
    detail: { learned: null, user: detailWrapper },
    identity: { learned: rule },
    columns: { learned: { names: columns } },
  };
  return { ...rest, recipe, controlsAtStart: { learned: knowledge.given } };
}

export const runStateSchema = z.preprocess(withRecipe, runState);
