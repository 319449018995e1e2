import { memoize } from '../../core/memoize.ts';
import {
  currentWrapper,
  EMPTY_TEMPLATE,
  type LearnedTemplate,
  type Template,
  withWrapper,
} from '../../extract/index.ts';
import type { TemplatePart } from '../../recipe/template.ts';

/** The template that holds, from a part of a recipe. */
export function templateOf({ learned, user, pick }: TemplatePart): Template {
  return { ...withWrapper(learned ?? EMPTY_TEMPLATE, user && currentWrapper(user)), ...(pick && { pick }) };
}

/** What a recipe keeps of a template as learned: the same object for the same template. */
export const learnedOf = memoize(({ taught: _taught, pick: _pick, ...learned }: Template): LearnedTemplate => learned);
