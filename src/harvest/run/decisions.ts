import { counted, figure } from '../../core/describe.ts';
import type { Decision } from '../../recipe/site.ts';
import type { Explained } from '../report.ts';
import { columnChoicesOf, ruleOf, type RunState } from '../state.ts';

// What a run's recipe says was decided, in words. `explain` adds what only the stored pages show.

type Finding = Pick<Decision, 'taken' | 'evidence'> & Partial<Decision>;

const OPTIONS = {
  route: '--browser',
  form: '--form N|none',
  list: '--list N|SELECTOR, or --wrapper FILE',
  pager: '--next TEXT|SELECTOR',
  total: '--expect N',
  links: '--set NAME=VALUE',
  key: '--key COLUMN,…',
  split: '--set NAME=VALUE, --between NAME=MIN..MAX or --queries FILE',
};

export const TOPICS = Object.keys(OPTIONS);

export function explained(
  about: keyof typeof OPTIONS,
  { rivals = [], ...finding }: Finding,
  isUsers = false,
): Explained {
  return { about, ...finding, by: isUsers ? 'user' : 'dredge', rivals, option: OPTIONS[about] };
}

const ROUTES = {
  http: { taken: 'plain requests', evidence: 'The pages show their records without running scripts.' },
  endpoint: {
    taken: 'the site’s data endpoint',
    evidence: 'Its answers hold the records, and it can be asked directly.',
  },
  browser: { taken: 'a browser', evidence: 'The records are drawn by the page’s scripts.' },
};

const given = (taken: string): Finding => ({ taken, evidence: 'You chose it.' });

function ofSite({ recipe }: RunState): Explained[] {
  const { learned: site, user } = recipe.site;
  if (!site) return [];
  const { form, list, pager, total, links } = site.decisions;
  const { pick, user: wrapper } = recipe.list;
  const plainForm = site.form
    ? {
        taken: `form ${site.form.number}: ${site.form.method} ${site.form.action}`,
        evidence: `It has ${counted(site.fields.length, 'field')} to search by.`,
      }
    : { taken: 'none', evidence: 'The records are reached without sending a form.' };
  const chosenList =
    pick === undefined ? list : { ...given(typeof pick === 'number' ? `list ${pick}` : pick), rivals: list?.rivals };
  const chosenPager = pager ?? (user?.next ? given(user.next) : null);
  return [
    explained('route', user?.browser ? given(ROUTES[site.reached].taken) : ROUTES[site.reached], user?.browser),
    explained('form', form ?? plainForm, user?.form !== undefined),
    chosenList ? explained('list', chosenList, pick !== undefined || wrapper !== null) : [],
    chosenPager ? explained('pager', chosenPager, user?.next !== undefined) : [],
    total ? explained('total', total) : [],
    links ? explained('links', links) : [],
  ].flat();
}

function ofKey(state: RunState): Explained[] {
  const { givenKey, byLink, key, hiddenId, volatile } = ruleOf(state);
  const learned = [
    byLink
      ? { taken: 'the record’s link', evidence: 'Rows with the same link were the same record.', option: '--key url' }
      : [],
    key
      ? {
          taken: `the column ${key}`,
          evidence: 'Its values were unique, or nearly, on the pages compared.',
          option: `--key ${key}`,
        }
      : [],
    hiddenId
      ? { taken: `an id in the markup (${hiddenId})`, evidence: 'No two records shared it.', option: '--key auto' }
      : [],
  ].flat();
  const rivals = learned.map(({ taken, option }) => ({ what: taken, option }));
  if (givenKey.length > 0) return [explained('key', { ...given(givenKey.join(', ')), rivals }, true)];
  if (!state.recipe.identity.learned) return [];
  const [
    first = {
      taken: 'all the columns together',
      evidence: 'No link or column was shown to name a record, so an edited row is one removed and one added.',
    },
  ] = learned;
  const ignored =
    volatile.length > 0
      ? ` These changed between sightings of one record, and have no say: ${volatile.join(', ')}.`
      : '';
  return [explained('key', { taken: first.taken, evidence: first.evidence + ignored, rivals: rivals.slice(1) })];
}

/** How a run's searches divide the database. `used` counts the searches that set each field. */
export function splitOf({ start, recipe }: RunState, used: Map<string, number>): Explained {
  const fields = start?.outline.fields ?? [];
  const { cap = null, choices = {} } = recipe.controls.learned ?? {};
  const labelOf = (name: string): string => fields.find((field) => field.name === name)?.label || name;
  const rivals = fields
    .filter(
      ({ name, hint }) =>
        !used.has(name) && hint !== 'sort' && hint !== 'format' && !/order|mode|inert/.test(choices[name] ?? ''),
    )
    .map(({ name, bound }) => ({
      what: labelOf(name),
      option: bound ? `--between ${name}=MIN..MAX` : `--set ${name}={A,B}`,
    }));
  const taken = [...used]
    .map(([name, count]) => `${labelOf(name)} (${counted(count, 'search', 'searches')})`)
    .join(', ');
  const limit =
    cap === null ? 'No search was seen to be cut short.' : `One search shows at most ${figure(cap)} records.`;
  return explained('split', { taken: taken ? `by ${taken}` : 'none', evidence: limit, rivals });
}

/** The decisions that a run's recipe holds so far. */
export function decisionsOf(state: RunState): Explained[] {
  const { rename } = columnChoicesOf(state);
  const all = [...ofSite(state), ...ofKey(state)];
  const renamed = Object.entries(rename).find(([column]) => column === ruleOf(state).key)?.[1];
  return all.map((each) =>
    each.about === 'key' && each.by === 'dredge' && renamed && each.taken.startsWith('the column')
      ? { ...each, taken: `the column ${renamed}` }
      : each,
  );
}

/** Gives a function that tells of each decision that is new or has changed since it was last called. */
export function createDecisionTeller(
  onDecision?: (decision: Explained) => void,
): (decisions: () => Explained[]) => void {
  const told = new Map<string, string>();
  return (decisions) => {
    for (const decision of onDecision ? decisions() : []) {
      if (told.get(decision.about) !== decision.taken) onDecision?.(decision);
      told.set(decision.about, decision.taken);
    }
  };
}
