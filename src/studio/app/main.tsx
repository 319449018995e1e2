import { type JSX, render } from 'preact';
import { FindScreen } from './find/screen.tsx';
import { HarvestScreen } from './harvest/screen.tsx';
import { HomeScreen } from './home/screen.tsx';
import { PickScreen } from './merge/pick.tsx';
import { MergeScreen } from './merge/screen.tsx';
import { Icon } from './parts/icon.tsx';
import { RecipeScreen } from './recipes/screen.tsx';
import { linkTo, type Route, useRoute } from './routes.ts';
import { SetupScreen } from './setup/screen.tsx';
import { TeachScreen } from './teach/screen.tsx';
import './styles/index.css';

function Screen({ route }: { route: Route }): JSX.Element {
  switch (route.screen) {
    case 'home':
      return <HomeScreen />;
    case 'setup':
      return <SetupScreen draft={route.draft} />;
    case 'harvest':
      return <HarvestScreen harvest={route.harvest} section={route.section} />;
    case 'find':
      return <FindScreen draft={route.draft} />;
    case 'recipe':
      return <RecipeScreen id={route.id} />;
    case 'pick':
      return <PickScreen harvests={route.harvests} />;
    case 'merge':
      return <MergeScreen harvests={route.harvests} />;
    case 'teach':
      return <TeachScreen harvest={route.harvest} firstPage={route.page} />;
  }
}

function App(): JSX.Element {
  const route = useRoute();
  return (
    <>
      <header class="masthead">
        <a class="brand" href={linkTo({ screen: 'home' })}>
          <span class="logo">
            <Icon name="logo" />
          </span>
          Dredge
        </a>
        {route.screen !== 'home' && (
          <nav aria-label="Studio">
            <a href={linkTo({ screen: 'home' })}>All harvests</a>
          </nav>
        )}
      </header>
      <Screen key={linkTo(route.screen === 'harvest' ? { ...route, section: undefined } : route)} route={route} />
    </>
  );
}

render(<App />, document.body);
