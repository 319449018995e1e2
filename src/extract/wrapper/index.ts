import {
  type Course,
  createLayoutReader,
  currentWrapper,
  EMPTY_TEMPLATE,
  type LearnedTemplate,
  type RowReader,
  withWrapper,
  type Wrapper,
} from '../index.ts';

export type { Wrapper };
export type SiteReader = RowReader;

export function createSiteReader(options: { saved?: LearnedTemplate; wrapper?: Wrapper | Course } = {}): RowReader {
  return createLayoutReader(
    withWrapper(options.saved ?? EMPTY_TEMPLATE, options.wrapper ? currentWrapper(options.wrapper) : null),
  );
}
