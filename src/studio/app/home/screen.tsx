import type { JSX } from 'preact';
import { post } from '../api.ts';
import { useAction, useTitle } from '../hooks.ts';
import { AddressForm } from '../parts/address-form.tsx';
import { Callout } from '../parts/feedback.tsx';
import { OpenRecipe } from '../recipes/open.tsx';
import { goTo } from '../routes.ts';
import { HarvestList } from './harvest-list.tsx';

/** The demo is our own site. This is slow enough to watch, and over in seconds. */
const DEMO_DELAY_SECONDS = 0.15;

async function tryDemo(): Promise<void> {
  const { url } = await post<{ url: string }>('api/demo');
  goTo({ screen: 'setup', draft: { url, manners: { delay: DEMO_DELAY_SECONDS } } });
}

export function HomeScreen(): JSX.Element {
  const [demo, recipe] = [useAction(), useAction()];
  useTitle('Harvests');
  return (
    <main class="narrow">
      <section class="hero">
        <h1>Get the database behind a search form</h1>
        <p>
          Paste the form’s address, or a site’s home page. Dredge hands you one clean table, and shows how complete it
          is.
        </p>
        <AddressForm />
        <p class="aside">
          No site at hand?{' '}
          <button type="button" class="link" onClick={() => demo.run(tryDemo)}>
            Try the demo
          </button>
          , a made-up register of ships. Sent a harvest’s settings? <OpenRecipe opening={recipe} />.
        </p>
        <Callout tone="bad" title="This recipe cannot be opened" text={recipe.error} />
        <Callout tone="bad" text={demo.error} />
      </section>
      <HarvestList />
    </main>
  );
}
