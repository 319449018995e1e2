import { Document, isCollection, isMap } from 'yaml';
import { z } from 'zod';
import { type RecipeFile, recipeFileSchema } from './schema.ts';

const LINE_WIDTH = 120;

const commented = (text: string): string => text.replace(/[\p{Cc}\u2028\u2029]+/gu, ' ').replace(/^/, '# ');

function section(key: keyof RecipeFile, value: unknown): string {
  const document = new Document({ [key]: value }, { aliasDuplicateObjects: false });
  const node = document.get(key);
  // Nobody edits what was learned, so it takes as few lines as it can.
  if (key === 'learned' && isMap(node))
    for (const { value: part } of node.items) if (isCollection(part)) part.flow = true;
  const about = recipeFileSchema.shape[key];
  const lineWidth = key === 'learned' ? 0 : LINE_WIDTH;
  return `${commented(z.toJSONSchema(about).description ?? '')}\n${document.toString({ lineWidth, flowCollectionPadding: false })}`;
}

/** A recipe as the text of its file: the user's settings, each with a comment, then the `notes` and what was learned. */
export function formatRecipe(file: RecipeFile, notes: string[]): string {
  const sections = recipeFileSchema.keyof().options.flatMap((key) => {
    const learnedNotes = key === 'learned' && notes.length > 0 ? [`${notes.map(commented).join('\n')}\n`] : [];
    return [...learnedNotes, ...(file[key] === undefined ? [] : [section(key, file[key])])];
  });
  return [
    '# A Dredge recipe. Run it with `dredge harvest FILE`. Options on the command line override it.\n',
    ...sections,
  ].join('\n');
}
