import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { counted, figure } from '../../../core/describe.ts';
import { describeQuery } from '../../../core/query.ts';
import type { HarvestKey, OpenedRecipe, RunRequest } from '../../contract.ts';
import { get, post } from '../api.ts';
import { describeType } from '../columns/types.ts';
import { useAction, useResource, useTitle } from '../hooks.ts';
import { Callout, Waiting } from '../parts/feedback.tsx';
import { Icon } from '../parts/icon.tsx';
import { MannersFields } from '../parts/manners.tsx';
import { goTo, linkTo } from '../routes.ts';

type Line = [label: string, parts: (string | false | undefined)[]];

function describeChecks({ leastRows, mostRemoved, required, unique }: OpenedRecipe['settings']['checks']): Line[1] {
  return [
    leastRows !== undefined && `there are fewer than ${counted(leastRows, 'row')}`,
    mostRemoved !== undefined && `a refresh removes more than ${mostRemoved}`,
    required && `a row leaves ${required.join(' or ')} empty`,
    unique && `a value repeats in ${unique.join(' or ')}`,
  ];
}

/** All that a recipe would do, in words. */
function linesOf({
  definition,
  settings,
  details,
  documents,
  isTaught,
}: OpenedRecipe): [label: string, text: string][] {
  const { form, set, bounds, queries } = definition;
  const { list, next, browser, key, rename, type, drop, expect, hours } = settings;
  const limits = [
    Object.keys(set).length > 0 && describeQuery(set),
    ...bounds.map(({ field, min, max }) => `${field}${min ? ` from ${min}` : ''}${max ? ` up to ${max}` : ''}`),
    queries !== null && `only its own ${counted(queries.length, 'search', 'searches')}`,
  ].filter(Boolean);
  const lines: Line[] = [
    ['Searches for', limits.length > 0 ? limits : ['the whole database']],
    ['Also fetches', [details && 'each record’s own page', documents && 'each record’s documents']],
    [
      'Reads the site',
      [
        form !== null && (form === 'none' ? 'without its form' : 'by a form that it names'),
        list !== 'auto' && 'by a list that it names',
        next !== 'auto' && `turning pages with “${next}”`,
        browser && 'in a browser',
        isTaught && 'with columns that were taught',
      ],
    ],
    ['Never keeps', drop],
    ['Renames', Object.entries(rename).map(([column, name]) => `${column} to ${name}`)],
    ['Column types', Object.entries(type).map(([column, spelling]) => `${column}: ${describeType(spelling)}`)],
    ['Tells records apart by', key],
    ['Expects', [expect !== undefined && `${figure(expect)} records`]],
    ['Holds a run back if', describeChecks(settings.checks)],
    ['Keeps to the hours', [hours]],
  ];
  return lines
    .map(([label, parts]): [string, string] => [label, parts.filter(Boolean).join('; ')])
    .filter(([, text]) => text);
}

function Recipe({ recipe }: { recipe: OpenedRecipe }): JSX.Element {
  const { delay, maxRequests } = recipe.settings;
  const [manners, setManners] = useState<RunRequest>({ delay, maxRequests });
  const sampling = useAction();
  const submit = (event: Event): void => {
    event.preventDefault();
    sampling.run(async () =>
      goTo({ screen: 'harvest', harvest: await post<HarvestKey>(`api/recipes/${recipe.id}`, manners) }),
    );
  };
  const { url } = recipe.definition;
  return (
    <form class="stack" onSubmit={submit}>
      <section class="card" aria-labelledby="recipe">
        <div class="card-head">
          <h2 id="recipe">What this recipe will do</h2>
          <p>Whoever wrote it chose the site. Check that first, above all if you give a login below.</p>
        </div>
        <dl class="lines">
          <div>
            <dt>Site</dt>
            <dd>
              <strong>{new URL(url).host}</strong>
              <br />
              <small>{url}</small>
            </dd>
          </div>
          {linesOf(recipe).map(([label, text]) => (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{text}</dd>
            </div>
          ))}
        </dl>
      </section>
      <section class="card" aria-labelledby="manners">
        <div class="card-head">
          <h2 id="manners">How to visit</h2>
          <p>A recipe cannot hurry a site, log in, accept terms or write a file for you.</p>
        </div>
        <MannersFields value={manners} onChange={setManners} />
      </section>
      <Callout tone="bad" text={sampling.error} />
      <div class="closing">
        <p class="aside">Nothing has been asked of the site yet.</p>
        <button type="submit" class="primary large">
          Fetch a sample
          <Icon name="forward" />
        </button>
      </div>
    </form>
  );
}

/** A recipe that has been opened, before anything is done by it. */
export function RecipeScreen({ id }: { id: string }): JSX.Element {
  const path = `api/recipes/${encodeURIComponent(id)}`;
  const { value: recipe, error } = useResource(path, () => get<OpenedRecipe>(path));
  useTitle('Open a recipe');
  return (
    <main class="narrow stack">
      <div class="page-head">
        <div>
          <p class="eyebrow">New harvest from a recipe</p>
          <h1>{recipe?.file ?? 'Recipe'}</h1>
        </div>
      </div>
      <Callout tone="bad" text={error}>
        <a class="button" href={linkTo({ screen: 'home' })}>
          Go back
        </a>
      </Callout>
      {recipe ? <Recipe recipe={recipe} /> : !error && <Waiting>Reading the recipe…</Waiting>}
    </main>
  );
}
