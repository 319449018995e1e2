import { z } from 'zod';
import type { Json } from '../core/row.ts';
import { partOf } from './part.ts';

/** The way in: entry point, fields, request and paging. */
export const siteSchema = partOf<Json, never>(z.json(), z.never());
