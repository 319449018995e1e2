import { useEffect, useState } from 'preact/hooks';
import type { Query } from '../../core/query.ts';
import type { HarvestKey, Manners } from '../contract.ts';

/** A harvest that is being set up. */
export interface Draft {
  url: string;
  form?: number | 'none';
  set?: Query;
  manners?: Manners;
  /** The columns that were erased in the sample that this one replaces. */
  erased?: string[];
  /** This very page is meant, even if it looks like a home page. */
  isMeant?: boolean;
  /** The page is opened with its scripts, to show the form that they draw. */
  browser?: boolean;
}

/** The sides of a harvest besides its table. */
export const SECTIONS = ['reading', 'columns', 'proof', 'history'] as const;
export type Section = (typeof SECTIONS)[number];

/** Where the user is. It is kept in the address, so that reloading and going back both work. */
export type Route =
  | { screen: 'home' }
  | { screen: 'setup' | 'find'; draft: Draft }
  | { screen: 'recipe'; id: string }
  | { screen: 'pick' | 'merge'; harvests: HarvestKey[] }
  | { screen: 'harvest'; harvest: HarvestKey; section?: Section }
  | { screen: 'teach'; harvest: HarvestKey; page?: number };

export function linkTo(route: Route): string {
  if (route.screen === 'home') return '#/';
  if ('draft' in route) return `#/${route.screen}?${new URLSearchParams({ draft: JSON.stringify(route.draft) })}`;
  if (route.screen === 'recipe') return `#/recipe?${new URLSearchParams({ id: route.id })}`;
  const keys = 'harvests' in route ? route.harvests : [route.harvest];
  const parameters = new URLSearchParams(keys.flatMap(({ file, name }) => Object.entries({ file, name })));
  if (route.screen === 'harvest' && route.section) parameters.set('section', route.section);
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
  if (screen === 'harvest')
    return { screen, harvest, section: SECTIONS.find((each) => each === parameters.get('section')) };
  if (screen === 'recipe') return { screen, id: parameters.get('id') ?? '' };
  if (screen === 'pick' || screen === 'merge') {
    const names = parameters.getAll('name');
    return { screen, harvests: parameters.getAll('file').map((file, index) => ({ file, name: names[index] ?? '' })) };
  }
  if (screen === 'teach') return { screen, harvest, page: Number(parameters.get('page')) || undefined };
  const draft = (screen === 'setup' || screen === 'find') && draftOf(parameters.get('draft'));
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
