export { describeWrapper } from './describe.ts';
export { formatWrapper, parseWrapper } from './file.ts';
export { type ExampleRow, LIMITS, pageHolding, type TeachingPage } from '../teach/lessons.ts';
export { type Learned, type LearnOptions, learnWrapper } from '../teach/teach.ts';
export type { Example, Wrapper } from './model.ts';
export { createWrapperReader, type WrapperReader } from '../apply/reader.ts';
export type { SiteReader, SiteReaderOptions } from './site/contract.ts';
export { createSiteReader } from './site/reader.ts';
