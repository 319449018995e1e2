export { findPageSizeOffer } from './page-size.ts';
export { linkFrom, type Move } from './pager/move.ts';
export { findNextControl, type Pager, readPager } from './pager/pager.ts';
export { readStatement } from './statement/statement.ts';
export { judgePage } from './verdict/verdict.ts';
export type { Verdict } from './verdict/without-list.ts';
export { openersIn } from './row-openers.ts';
