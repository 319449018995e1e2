export { describeWrapper } from './describe.ts';
export { formatWrapper, parseWrapper } from './file.ts';
export { type ExampleRow, LIMITS, pageHolding, type TeachingPage } from './learn/lessons.ts';
export { type Learned, type LearnOptions, learnWrapper } from './learn/teach.ts';
export type { Example, Wrapper } from './model.ts';
export { createWrapperReader, type WrapperReader } from './read/reader.ts';
export type { SiteReader, SiteReaderOptions } from './site/contract.ts';
export { createSiteReader } from './site/reader.ts';
