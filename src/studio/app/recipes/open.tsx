import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { OpenedRecipe } from '../../contract.ts';
import { post } from '../api.ts';
import type { Action } from '../hooks.ts';
import { goTo } from '../routes.ts';

/** Asks for a recipe's file, and goes on to what it would do. `opening` tells how that went. */
export function OpenRecipe({ opening }: { opening: Action }): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  const open = (input: HTMLInputElement): void => {
    const files = new FormData();
    for (const file of input.files ?? []) files.append('file', file);
    // The same file may be chosen again, once it has been put right.
    input.value = '';
    if (files.has('file'))
      opening.run(async () => goTo({ screen: 'recipe', id: (await post<OpenedRecipe>('api/recipes', files)).id }));
  };
  return (
    <>
      <button type="button" class="link" aria-busy={opening.busy} onClick={() => picker.current?.click()}>
        Open a recipe
      </button>
      <input ref={picker} type="file" multiple hidden onChange={({ currentTarget }) => open(currentTarget)} />
    </>
  );
}
