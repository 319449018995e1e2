import type { Command } from 'commander';
import type { HarvestSettings } from '../index.ts';
import {
  amount,
  bound,
  formChoice,
  listChoice,
  nameList,
  pair,
  percentage,
  repeated,
  setting,
  storeOf,
  wholeNumberFrom,
} from './arguments.ts';

/** The flags as Commander names them. */
export interface HarvestFlags
  extends Omit<HarvestSettings, 'url' | 'cookies' | 'headers' | 'bounds' | 'dryUp' | 'wrapper'> {
  wrapper?: string | false;
  cookie?: string[];
  header?: string[];
  between?: HarvestSettings['bounds'];
  dryAfter?: number;
  dryBelow?: number;
}

/** The flags that name what a harvest writes besides its table, shared with `export`. */
export function addOutputFlags(command: Command): Command {
  return command
    .option('--report <file>', 'write the counts and the coverage account as JSON')
    .option('--note <file>', 'write a methods note, as a web page')
    .option('--save-wrapper <file>', 'save the way that the pages were read, as a wrapper')
    .option('--meta', 'add each row’s id, query, page and time');
}

/** The flags that bring a login of the user's own, shared with `inspect`. */
export function addLoginFlags(command: Command): Command {
  return command
    .option('--cookie <name=value>', 'send a cookie of your own login', repeated)
    .option('--cookie-file <file>', 'send the cookies in a cookies.txt file')
    .option('--header <name: value>', 'send a header to the site', repeated);
}

/** The store to read, and the flag that picks a harvest from it. */
export function addHarvestChoice(command: Command): Command {
  return command
    .argument('<store>', 'a .dredge file, or a postgres:// address', storeOf)
    .option('--harvest <name>', 'which harvest, where the store holds several');
}

/** The same, with the flag that picks a run. */
export function addStoreFlags(command: Command): Command {
  return addHarvestChoice(command).option(
    '--run <n>',
    'an earlier run: 1 is the first, and each refresh adds one',
    wholeNumberFrom(1),
  );
}

/** The flags that say what to harvest, and how. */
export function addHarvestFlags(command: Command): Command {
  command
    .optionsGroup('What to harvest:')
    .option('--form <n|none>', 'use this form, as `dredge inspect` numbers them, or the page’s own list', formChoice)
    .option('--set <name=value>', 'hold a field, or walk a range such as case=CV-{001..999}', setting)
    .option('--queries <file>', 'ask only the queries in a table; columns that fit no field are carried along')
    .option('--between <name=min..max>', 'limit a date or number field', bound)
    .option('--expect <n>', 'the number of records, where you know it from elsewhere', wholeNumberFrom(1))
    .option('--wrapper <file>', 'read the pages with a wrapper from `dredge learn`')
    .option('--no-wrapper', 'put aside the wrapper that this harvest was given before')
    .option('--details', 'follow each record’s link, and add what its own page shows')
    .option('--no-details', 'leave out the detail pages that this harvest read before')
    .option('--detail-wrapper <file>', 'read the records’ own pages with a wrapper from `dredge learn`')
    .option('--files <folder>', 'download each record’s documents')
    .option('--refresh', 'run a finished harvest again, and record what changed')
    .option('--new-only', 'with --refresh: fetch only what is new, and remove nothing')
    .option('--accept-changes', 'take a refresh that a check has held, with no request')
    .optionsGroup('Corrections and columns, which the harvest remembers (`auto` takes one back):')
    .option('--list <n|selector>', 'read this list of the result pages', listChoice)
    .option('--next <text|selector>', 'turn pages by this link or button')
    .option('--browser', 'open the site in a browser')
    .option('--no-browser', 'use a browser only if the site needs one')
    .option('--key <column,…>', 'tell records apart by these columns', nameList)
    .option('--rename <old=new>', 'give a column another name', pair)
    .option('--type <column=type>', 'text, number, "number:," or a date such as date:DD/MM/YYYY', pair)
    .option('--drop <column>', 'never keep this column, not even in the stored pages', nameList)
    .option('--purge', 'erase a newly dropped column from what is already stored, without asking')
    .option('--save-recipe <file>', 'write all this, and what was learned, as a recipe in YAML')
    .optionsGroup('How far to go:')
    .option('-y, --yes', 'go on whatever the estimate')
    .option('--ask-over <minutes>', 'ask first if the estimate is longer (default: 10)', amount)
    .option(
      '--max-requests <n>',
      'stop after this many requests; a keyword search goes on until then',
      wholeNumberFrom(1),
    )
    .option(
      '--dry-after <requests>',
      'end a keyword search once this many add little (default: 100)',
      wholeNumberFrom(1),
    )
    .option('--dry-below <percent>', 'what counts as little, as a share of the records (default: 0.5)', percentage)
    .optionsGroup('Manners and access:')
    .option('--delay <seconds>', 'time between requests (default: 1)', amount)
    .option('--contact <address>', 'put an address for the site’s owner in the User-Agent')
    .option('--hours <from-to>', 'send requests only in these local hours, such as 22-6');
  return addLoginFlags(command)
    .option('--accept-terms', 'you have read the site’s terms of use, and accept them')
    .option('--allow-private', 'let a recipe name a site on a private network');
}

export function settingsOf(url: string, flags: HarvestFlags): HarvestSettings {
  const { cookie, header, between, dryAfter, dryBelow, wrapper, ...same } = flags;
  const given = dryAfter !== undefined || dryBelow !== undefined;
  const dryUp = given ? { requests: dryAfter, share: dryBelow === undefined ? undefined : dryBelow / 100 } : undefined;
  return {
    ...same,
    url,
    cookies: cookie,
    headers: header,
    bounds: between,
    dryUp,
    wrapper: wrapper === false ? null : wrapper,
  };
}
