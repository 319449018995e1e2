import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { describeSearch, type Field, type Query } from '../../core/query.ts';
import type { HarvestKey } from '../contract.ts';
import { get, pathOf } from './api.ts';
import { useResource } from './hooks.ts';

/** The fields of the form of the harvest that is shown. */
export const Fields = createContext<Field[]>([]);

/** Loads a harvest's fields, and again whenever its `stage` changes. */
export function useFieldsOf(harvest: HarvestKey, stage = ''): Field[] {
  const path = pathOf(harvest, 'fields');
  return useResource(`${stage} ${path}`, () => get<Field[]>(path)).value ?? [];
}

/** Tells a search in the words of the form. */
export function useSearchWords(): (query: Query) => string {
  const fields = useContext(Fields);
  return (query) => describeSearch(query, fields);
}
