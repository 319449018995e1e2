import type { Page } from '../../html/page.ts';
import { type Candidate, candidatesOf } from '../lists/candidates.ts';
import { outlineOf } from '../outline/outline.ts';
import { queryWords } from '../terms.ts';
import { featuresOf } from './features.ts';
import { settingOf } from './setting.ts';
import type { Features } from './subject.ts';

export interface Measured {
  candidate: Candidate;
  features: Features;
}

/** A page's candidates with their features. */
export function measureCandidates(page: Page, terms: string[]): Measured[] {
  const outline = outlineOf(page);
  const setting = settingOf(outline, queryWords(page, terms));
  const candidates = candidatesOf(outline, setting.codes);
  const features = featuresOf(setting, candidates);
  return candidates.map((candidate, index) => ({ candidate, features: features[index] ?? {} }));
}
