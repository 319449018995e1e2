import { useEffect, useState } from 'preact/hooks';
import type { Query } from '../../core/query.ts';
import type { HarvestKey, Manners } from '../contract.ts';

/** A harvest that is being set up. */
export interface Draft {
  url: string;
  form?: number;
  set?: Query;
  manners?: Manners;
}

/** Where the user is. It is kept in the address, so that reloading and going back both work. */
export type Route =
  | { screen: 'home' }
  | { screen: 'setup'; draft: Draft }
  | { screen: 'harvest'; harvest: HarvestKey }
  | { screen: 'teach'; harvest: HarvestKey; page?: number };

export function linkTo(route: Route): string {
  if (route.screen === 'home') return '#/';
  if (route.screen === 'setup') return `#/setup?${new URLSearchParams({ draft: JSON.stringify(route.draft) })}`;
  const parameters = new URLSearchParams({ file: route.harvest.file, name: route.harvest.name });
  if (route.screen === 'teach' && route.page) parameters.set('page', String(route.page));
  return `#/${route.screen}?${parameters}`;
}

export function goTo(route: Route): void {
  location.hash = linkTo(route);
}

function draftOf(text: string | null): Draft | null {
  try {
    const draft = JSON.parse(text ?? '') as Draft;
    return typeof draft.url === 'string' ? draft : null;
  } catch {
    return null;
  }
}

function currentRoute(): Route {
  const [screen, search] = location.hash.slice('#/'.length).split('?');
  const parameters = new URLSearchParams(search);
  const harvest = { file: parameters.get('file') ?? '', name: parameters.get('name') ?? '' };
  if (screen === 'harvest') return { screen, harvest };
  if (screen === 'teach') return { screen, harvest, page: Number(parameters.get('page')) || undefined };
  const draft = screen === 'setup' && draftOf(parameters.get('draft'));
  return draft ? { screen, draft } : { screen: 'home' };
}

export function useRoute(): Route {
  const [route, setRoute] = useState(currentRoute);
  useEffect(() => {
    const follow = (): void => {
      setRoute(currentRoute());
      scrollTo(0, 0);
    };
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);
  return route;
}
