import { z } from 'zod';
import type { Json } from '../core/row.ts';
import { partOf } from './part.ts';

/** What each control of the form does, and the site's cap. */
export const controlsSchema = partOf<Json, never>(z.json(), z.never());
