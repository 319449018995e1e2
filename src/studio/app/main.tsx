import { type JSX, render } from 'preact';
import { HarvestScreen } from './harvest/screen.tsx';
import { HomeScreen } from './home/screen.tsx';
import { Icon } from './parts/icon.tsx';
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
      return <HarvestScreen harvest={route.harvest} />;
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
      <Screen key={linkTo(route)} route={route} />
    </>
  );
}

render(<App />, document.body);
