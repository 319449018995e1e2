import type { Json } from '../../../core/row.ts';

/** What the source over plain HTTP has found out about a site, and keeps for later runs. */
export type Memory = {
  by: 'http';
  /** The first searches were made, so that a later run can skip them. */
  probed: boolean;
  /** What looks like a list on the start page was shown to be none. */
  startsListless: boolean;
  /** How many forms in a row lead to another form rather than to results. */
  steps: number;
  /** The parameter that asks for the largest page at once, where the form has no field for it. */
  pageSize: { name: string; value: string } | null;
  /** Whether asking for a larger page has worked, or has failed without ever working. */
  enlarging: 'untried' | 'works' | 'two-step' | 'refused';
  /** The rows on a full page of the largest size. */
  largestPage: number | null;
  /** Whether the site takes the page size that is typed into its form's box. */
  typedSize: 'untried' | 'works' | 'refused';
  /** Paging links were seen to repeat the query, so they need no session. */
  linksCarryQuery: boolean;
  /** The captions of the links that sort the results. */
  sorts: string[];
};

/** The memory of an earlier run, or a blank one. */
export function recall(saved: Json | undefined): Memory {
  const blank: Memory = {
    by: 'http',
    probed: false,
    startsListless: false,
    steps: 0,
    pageSize: null,
    enlarging: 'untried',
    largestPage: null,
    typedSize: 'untried',
    linksCarryQuery: false,
    sorts: [],
  };
  const earlier = saved as Partial<Memory> | null | undefined;
  return earlier?.by === 'http' ? { ...blank, ...earlier } : blank;
}
