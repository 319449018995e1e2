/** Words are compared by their start, so that "ingredient" meets "ingredients" and "ingredienti". */
const STEM_LENGTH = 6;
const MIN_WORD_LENGTH = 3;

/** The stems of the words in a text or a name such as `recipeIngredient` or `job_title`. */
export function stemsIn(text: string): string[] {
  const words =
    text
      .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
      .toLowerCase()
      .match(/\p{L}+/gu) ?? [];
  return words
    .filter((word) => word.length >= MIN_WORD_LENGTH)
    .map((word) => word.replace(/s$/, '').slice(0, STEM_LENGTH));
}
