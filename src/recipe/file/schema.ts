import { z } from 'zod';
import { SHARE } from '../checks.ts';
import { RECIPE_VERSION } from '../recipe.ts';

const text = z.string().min(1);
const query = z.record(z.string(), z.union([z.string(), z.array(z.string())]));
const count = z.int().min(1);

/** What a recipe file may say. Each key is the option of the same name, and its description is its comment in a saved file. */
export const recipeFileSchema = z
  .strictObject({
    version: z
      .literal(RECIPE_VERSION, `this Dredge reads version ${RECIPE_VERSION}. Update Dredge`)
      .describe('The version of this format.'),
    url: text.describe('The address of the search form or list. It may hold a range such as {2020..2024}.'),
    form: z
      .union([z.int().min(0), z.literal('none')], 'give a number from 0, or none')
      .describe('The form to use, as `dredge inspect` numbers them, or none for the page’s own list.'),
    set: query.describe('Fields to hold, by name or label.'),
    between: z
      .record(
        z.string(),
        z.string().regex(/^(?!\s*\.\.\s*$).*\.\./, 'write it as MIN..MAX, with at most one end left out'),
      )
      .describe('Limits on date or number fields, as MIN..MAX.'),
    queries: z
      .union([text, z.array(query).min(1)])
      .describe('The only queries to ask: a table beside the recipe, or a list.'),
    expect: count.describe('The number of records, where it is known from elsewhere.'),
    list: z.union([count, text]).describe('The list that holds the records: its number, or a CSS selector.'),
    next: text.describe('The link or button that turns the page: its text, or a CSS selector.'),
    browser: z.boolean().describe('Whether to open the site in a browser.'),
    key: z.array(text).describe('The columns that together tell records apart.'),
    wrapper: text.describe('A wrapper from `dredge learn`, to read the result pages with.'),
    details: z.boolean().describe('Whether to read each record’s own page.'),
    'detail-wrapper': text.describe('A wrapper to read the records’ own pages with.'),
    files: text.describe('A folder to download each record’s documents into.'),
    drop: z.array(text).describe('Columns that are never kept, not even in the stored pages.'),
    rename: z.record(z.string(), text).describe('New names for columns.'),
    type: z
      .record(z.string(), text)
      .describe('Types of columns: text, number, "number:," or a date such as date:DD/MM/YYYY.'),
    'least-rows': count.describe('A run with fewer rows is held.'),
    'most-removed': z
      .union(
        [z.int().min(0), z.string().regex(SHARE, 'give a number of rows, or a share such as 10%')],
        'give a number of rows, or a share such as 10%',
      )
      .describe('A refresh that removes more is held: a number of rows, or a share such as 10%.'),
    required: z.array(text).describe('A run is held if any row leaves one of these columns empty.'),
    unique: z.array(text).describe('A run is held if a value repeats in one of these columns.'),
    output: text.describe('The file for the table, in the recipe’s folder or below it.'),
    report: text.describe('A file for the report, as JSON.'),
    note: text.describe('A file for the methods note.'),
    meta: z.boolean().describe('Whether to add each row’s id, query, page and time.'),
    delay: z
      .number()
      .min(1, 'a recipe can only slow a harvest down. For less than 1 second, give --delay')
      .describe('Seconds between requests, from 1.'),
    hours: text.describe('The local hours to keep to, such as 22-6.'),
    'max-requests': count.describe('Stop after this many requests.'),
    learned: z
      .record(z.string(), z.unknown())
      .describe(
        'Learned by Dredge, to spare the next harvest some probing. It is safe to delete, and what is set above wins.',
      ),
  })
  .partial()
  .required({ url: true });

export type RecipeFile = z.infer<typeof recipeFileSchema>;

/** Options that only the person who runs a harvest can give. */
export const NOT_FOR_RECIPES =
  'accept-terms accept-changes yes ask-over purge allow-private cookie cookie-file header contact store'.split(' ');

/** The JSON Schema of a recipe file, for editors. */
export function recipeJsonSchema(): object {
  return { title: 'Dredge recipe', ...z.toJSONSchema(recipeFileSchema, { target: 'draft-7' }) };
}
