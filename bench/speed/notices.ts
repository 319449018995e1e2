import { type Random, seededRandom } from '../../src/core/random.ts';

/** A record of the benchmark's site: a public tender. */
export interface Notice {
  id: number;
  title: string;
  reference: string;
  buyer: string;
  published: string;
  value: string | null;
  deadline: string | null;
  summary: string;
  topics: string[];
}

const WORKS = ['Supply', 'Maintenance', 'Design', 'Repair', 'Inspection', 'Leasing', 'Cleaning', 'Replacement'];
export const THINGS = (
  'school kitchens,street lighting,fire engines,bridges & tunnels,library shelving,dental chairs,ferry ramps,' +
  'payroll software,flood barriers,café furniture,winter tyres,museum cases,water meters,children’s playgrounds'
).split(',');
export const PLACES = (
  "Ashby,Brüggen,Carrow,Dunmore,Évry,Farleigh,Glenholm,Harwick,King's Ferry,Łęczna,Marsh End,Northolt,Oakmere," +
  'Port Ellen,Redcliffe,São Brás,Thornby,Upwell,Västerby,Whitlow'
).split(',');
const BODIES = ['Borough Council', 'Health Trust', 'Port Authority', 'University', 'Fire & Rescue', 'Water (Holdings)'];
export const TOPICS = 'Building Catering Education Energy Health Housing Roads Security Software Transport'.split(' ');
const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const WORDS = (
  'the contract covers all work and materials for a period of four years with an option to extend tenderers must ' +
  'show experience in similar projects hold insurance meet standards framework lots may be awarded separately site ' +
  'visits are by appointment only delivery installation training spare parts warranty disposal existing equipment ' +
  '"as-is" 24/7 <5% R&D sub-contractors (optional) prices, including – where needed – surveys; €50,000 ISO 9001'
).split(' ');

export function pick<Item>(random: Random, items: readonly Item[]): Item {
  return items[Math.floor(random() * items.length)] as Item;
}

export function between(random: Random, least: number, most: number): number {
  return least + Math.floor(random() * (most - least + 1));
}

export function sentence(random: Random): string {
  const words = Array.from({ length: between(random, 8, 20) }, () => pick(random, WORDS));
  return `${pick(random, ['The', 'This', 'Any', 'Each'])} ${words.join(' ')}.`;
}

function date(random: Random): string {
  return `${between(random, 1, 28)} ${pick(random, MONTHS)} ${between(random, 2012, 2025)}`;
}

/** The title of the record with this number, which is all that the site searches. */
export function titleAt(id: number): string {
  const random = seededRandom(-id);
  const lot = random() < 0.15 ? `: lot ${between(random, 1, 9)}` : '';
  return `${pick(random, WORKS)} of ${pick(random, THINGS)} in ${pick(random, PLACES)}${lot}`;
}

/** The record with this number, counted from 1. It is the same in every run. */
export function noticeAt(id: number): Notice {
  const random = seededRandom(id);
  return {
    id,
    title: titleAt(id),
    reference: `TN-${String(id).padStart(7, '0')}`,
    buyer: `${pick(random, PLACES)} ${pick(random, BODIES)}`,
    published: date(random),
    value: random() < 0.7 ? `€${(between(random, 5, 4000) * 500).toLocaleString('en')}` : null,
    deadline: random() < 0.85 ? date(random) : null,
    summary: Array.from({ length: between(random, 1, 5) }, () => sentence(random)).join(' '),
    topics: [...new Set(Array.from({ length: between(random, 0, 3) }, () => pick(random, TOPICS)))],
  };
}
