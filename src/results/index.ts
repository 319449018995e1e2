export { findPageSizeOffer, type PageSizeOffer } from './page-size.ts';
export type { Move } from './pager/move.ts';
export { findNextControl, type Pager, type PagerEvidence, readPager } from './pager/pager.ts';
export { readStatement, type StatementEvidence } from './statement/statement.ts';
export type { Reason } from './verdict/messages.ts';
export { judgePage, type PageEvidence } from './verdict/verdict.ts';
export type { Verdict } from './verdict/without-list.ts';
