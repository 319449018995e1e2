import { z } from 'zod';
import type { Json } from '../core/row.ts';
import type { Wrapper } from '../extract/wrapper/index.ts';
import { partOf } from './part.ts';

const wrapper = z.custom<Wrapper>((value) => typeof value === 'object');

/** How the result pages are read. The user's wrapper takes the place of discovery. */
export const listTemplateSchema = partOf<Json, Wrapper>(z.json(), wrapper);

/** How the records' own pages are read. */
export const detailTemplateSchema = partOf<Json, Wrapper>(z.json(), wrapper);
