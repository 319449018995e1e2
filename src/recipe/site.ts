import { z } from 'zod';
import type { Field } from '../core/query.ts';
import type { TokenPlace, TotalPlaces } from '../results/data.ts';
import type { KnownPages } from '../results/silence.ts';
import { partOf } from './part.ts';

const count = z.int().min(0);
const texts = z.array(z.string());
const setting = z.union([z.string(), texts]);
const method = z.enum(['GET', 'POST']);

const field = z.strictObject({
  name: z.string(),
  label: z.string(),
  choices: z
    .array(z.strictObject({ setting, label: z.string(), neutral: z.boolean(), count: count.optional() }))
    .nullable(),
  multiple: z.boolean(),
  initial: setting,
  required: z.boolean(),
  hint: z.enum(['keywords', 'sort', 'format', 'operator', 'date', 'number', 'era', 'year', 'month', 'day']).nullable(),
  bound: z.enum(['from', 'to']).nullable(),
  accepts: z
    .strictObject({ type: z.string(), placeholder: z.string(), pattern: z.string(), min: z.string(), max: z.string() })
    .extend({ maxLength: z.number() })
    .partial()
    .optional(),
  leadsOn: z.boolean().optional(),
  mayWiden: texts.optional(),
  boundingBox: z
    .strictObject({
      edges: z.array(z.enum(['west', 'south', 'east', 'north'])),
      separator: z.string(),
      overreaches: z.boolean().optional(),
    })
    .optional(),
}) satisfies z.ZodType<Field>;

const pageSize = z.strictObject({
  /** What came of taking the larger page that results offer. With `two-step`, each search must take it anew. */
  offered: z.enum(['untried', 'works', 'two-step', 'refused']),
  /** The parameter that asks for it at once, where the form has no field for it. */
  parameter: z.strictObject({ name: z.string(), value: z.string() }).nullable(),
  /** The rows on a full page of that size. */
  rows: count.nullable(),
  /** What came of typing a large number into the form's own box for the page size. */
  typed: z.enum(['untried', 'works', 'refused']),
});

const knownPage = z.strictObject({ size: count, letters: count, wording: z.string(), numbers: z.string() });

const pages = z.strictObject({
  start: knownPage.extend({ lines: z.string(), isTemplate: z.boolean() }).nullable(),
  listless: z.array(knownPage),
  answerTitle: z.string().nullable(),
}) satisfies z.ZodType<KnownPages>;

/** The patterns of addresses, by which a record's own page is told from a list. */
const links = z.strictObject({
  list: z.string(),
  record: z.string().nullable(),
  /** The column that holds the text of the main link, which a record's page has as its heading. */
  titleColumn: z.string().nullable(),
});

/** Links that each lead to a list of the same kind, such as years, towns or facets, as a field. */
const linkField = z.strictObject({
  name: z.string(),
  label: z.string(),
  /** The parameter that the links set, which combines with other fields. Null where each has an address of its own. */
  parameter: z.string().nullable(),
  /** What the start page's own list is called, or null if it has none. */
  own: z.string().nullable(),
  choices: z.array(z.strictObject({ label: z.string(), address: z.string(), count: count.optional() })),
  /** The links are known to lead to records that the start page's list lacks. Otherwise the `tested` ones will show. */
  isPartition: z.boolean(),
  tested: texts,
  /** The digests of where such links stand, and the addresses of those among them that are no choice. */
  families: texts,
  others: texts,
});

/** New values for slots of a request. One with no value is taken away. */
const changes = z.array(z.strictObject({ slot: z.string(), value: z.json().optional() }));

/** How a field's setting gets into an endpoint's request. */
const binding = z.strictObject({
  field: z.string(),
  /** The changes that single settings were seen to make. Null for one that the page refuses. */
  exact: z.array(z.strictObject({ setting, changes: changes.nullable() })),
  /**
   * For all other settings: changes in which `probe` stands for the setting's value, or for its label. With a
   * `format`, they hold `{date}` or a box's `{west}`, `{south}`, `{east}` and `{north}`, or the `{x}`, `{y}` and
   * `{radius}` of the circle round it, to be written in that way.
   */
  pattern: z
    .strictObject({ changes, probe: z.string(), byLabel: z.boolean(), format: z.string().optional() })
    .nullable(),
  /** For several values at once, in place of the pattern's changes. A slot holds them with `between` them, or is repeated. */
  several: z
    .array(z.strictObject({ slot: z.string(), value: z.json().optional(), between: z.string().nullable().optional() }))
    .optional(),
});

/** How an endpoint is asked for one page of a result. With no counters and no token, it gives only one. */
const paging = z.strictObject({
  /** The slots that count. On the first page each holds `first`, to which an `end` adds the page size. */
  counters: z.array(z.strictObject({ slot: z.string(), counts: z.enum(['pages', 'rows', 'end']), first: z.int() })),
  /** `first` is what the token's slot holds on the first page, if anything. */
  token: z
    .strictObject({ slot: z.string().nullable(), inLastRow: z.boolean(), path: texts, first: z.json().optional() })
    .nullable() satisfies z.ZodType<TokenPlace | null>,
  sizeSlots: texts,
  size: count,
});

const endpoint = z.strictObject({
  /** A request that the page made for the query `base`. All others are made from it. */
  request: z.strictObject({ method, url: z.string(), headers: z.record(z.string(), z.string()), body: z.string() }),
  base: z.record(z.string(), setting),
  /**
   * The slots and headers that are blank in it, since they hold a secret or session state, and where a later run finds
   * each: `cookie NAME`, `page NAME` or `address NAME`. Null where only the page's scripts know.
   */
  secrets: z.array(z.strictObject({ slot: z.string(), from: z.string().nullable() })),
  bindings: z.array(binding),
  /** The query whose first page shows that the endpoint works, where it is wider than `base`. */
  widest: z.record(z.string(), setting).optional(),
  /** Made to every request, to lift what no field stands for. */
  fixed: changes.optional(),
  /** How two fields are written into one slot. With no `between`, the slot is repeated. */
  joints: z
    .array(z.strictObject({ slot: z.string(), open: z.string(), between: z.string().nullable(), close: z.string() }))
    .optional(),
  /** Where answers count the choices of a field, and the name that they give those counts. */
  facets: z.array(z.strictObject({ field: z.string(), name: z.string(), path: texts })).optional(),
  paging,
  totals: z.strictObject({ records: z.array(texts), pages: texts.nullable() }) satisfies z.ZodType<TotalPlaces>,
  /** It is one file that holds every record, and the page does its own searching. */
  isWhole: z.boolean(),
  /** The digest of the start page's scripts and choices. Null where the endpoint can go out of date while those stay. */
  holdsFor: z.string().nullable(),
});

/** One thing that was decided about the site, in plain words. */
const decision = z.strictObject({
  taken: z.string(),
  /** Why, as a sentence. */
  evidence: z.string(),
  /** What else could have been taken, each with the option that picks it. */
  rivals: z.array(z.strictObject({ what: z.string(), option: z.string() })),
});

/** `links` are the families of links that serve as a field. */
const decisions = z.partialRecord(z.enum(['form', 'list', 'pager', 'total', 'links']), decision);

/** The choices that a page's scripts give to a field of a plain form, each with what it sets the form's controls to. */
const picker = z.strictObject({
  field: z.string(),
  choices: z.array(z.strictObject({ label: z.string(), sends: z.record(z.string(), z.string()) })),
  /** No choice is thought to be missing. */
  isAll: z.boolean(),
});

const site = z.strictObject({
  /** The address of the page that holds the search or the list. */
  entry: z.string(),
  /** What the harvest is about: a search form, a list, a directory of initials, an index of lists, or an address with JSON. */
  subject: z.enum(['form', 'list', 'directory', 'index', 'json']),
  /** Where the rows come from. */
  reached: z.enum(['http', 'endpoint', 'browser']),
  /** The search form's number on that page and its request, where it is sent without a browser. */
  form: z.strictObject({ number: count, method, action: z.string() }).nullable(),
  /** How many forms in a row lead to another form rather than to results. */
  steps: count,
  fields: z.array(field),
  /** The captions of the links that sort the results. */
  sorts: texts,
  linkFields: z.array(linkField).default([]),
  /** The captions of links around the first list that were not tried, one of each family. */
  untried: texts.default([]),
  /** Those of controls that plainly stand for other lists, and may not be pressed. */
  unpressed: texts.optional(),
  /** The wording of the link or button that was found to lead to the next page, with `#` for its numbers. */
  onward: z.string().nullable().default(null),
  /** The digest of where the number stands that was found to be the total. */
  counter: z.string().nullable().default(null),
  /** A count beside its lists was seen not to move with their rows, as that of its visitors does not. */
  countsOther: z.boolean().optional(),
  /** The address of a search that shows all of the start page's list, and more of each record. */
  fullerList: z.string().optional(),
  pageSize,
  /** Paging links were seen to repeat the query, so they need no session. */
  linksCarryQuery: z.boolean(),
  /** The first searches, which show what is template, have been made. */
  isProbed: z.boolean(),
  /** They showed that what looks like a list on the start page is none. */
  startsListless: z.boolean(),
  pages,
  links: links.nullable(),
  endpoint: endpoint.nullable(),
  /** The rows that the page draws from that endpoint have no link or control that could lead to a record's page. */
  rowsLeadNowhere: z.boolean().optional(),
  /** What narrows every search and could not be lifted, such as the view of a map. */
  inForce: texts.optional(),
  /** Digests of the selects beside the list whose options were tried as links. */
  triedMenus: texts.optional(),
  pickers: z.array(picker).optional(),
  /** A script was seen to fill one select when another was chosen from. */
  hasChainedLists: z.boolean().optional(),
  /** The captions of the form's buttons that each search records of their own, where those have no one name. */
  buttons: texts.optional(),
  /** The headings of the lists that stand on one page, each with a pager of its own. */
  sections: texts.optional(),
  decisions: decisions.default({}),
});

const overrides = z
  .strictObject({
    /** The form to search by, by the number that `inspect` shows, or `none` for the page's own list. */
    form: z.union([count, z.literal('none')]),
    /** The link or button that leads to the next page: its text, or else a CSS selector. */
    next: z.string().trim().min(1),
    /** Opens the site in a browser, although it seems to work without. */
    browser: z.boolean(),
  })
  .partial();

/** The way in to a site: its entry point, how it is reached, its fields, request and paging. */
export type SiteRecipe = z.infer<typeof site>;
export type EndpointRecipe = z.infer<typeof endpoint>;
export type EndpointPaging = z.infer<typeof paging>;
export type Picker = z.infer<typeof picker>;
export type Binding = z.infer<typeof binding>;

export type LinkField = z.infer<typeof linkField>;
export type Decision = z.infer<typeof decision>;
/** What the user has said of a site. It wins over anything learned. */
export type SiteOverrides = z.infer<typeof overrides>;

export const siteSchema = partOf<SiteRecipe, SiteOverrides>(site, overrides);
