import type { Span } from '../spans/spans.ts';
import type { Cue } from '../wrapper.ts';

/** A span, and the part of its text that would be the value. */
export interface Sample {
  span: Span;
  start: number;
  end: number;
}

/** One question to ask of a span. Each answer is a trait, which a field's examples may have in common. */
export interface Kind {
  name: string;
  cue: Cue;
  /** How far its traits are trusted to hold on other pages, before the examples have their say. */
  trust: number;
  /** The share of that trust for a trait that only one example vouches for, where such a trait is often chance. */
  unconfirmed?: number;
  /** The answer differs between the values of one list. */
  ordinal?: boolean;
  /** All records of a page get the same answer, so only a second page can confirm it. */
  ofPage?: boolean;
  /** The answer is at hand, so it is asked first: most spans are ruled out before any slow question. */
  quick?: boolean;
  /** All spans of one signature get the same answer, so only the first of them is asked. */
  ofSignature?: boolean;
  /** The answer depends on the value, and not on the span alone. */
  ofValue?: boolean;
  /** Though its cue is one of markup, the answer shows on the page, and so outlives a change of tags and names. */
  visible?: boolean;
  ask(span: Span, sample: Sample): string | string[] | undefined;
}

export function valueOf({ span, start, end }: Sample): string {
  return span.text.slice(start, end);
}
