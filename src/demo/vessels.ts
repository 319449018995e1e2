import { pick as pickItem, type Random, seededRandom } from '../core/random.ts';

/** One entry of the demo's register. Every vessel and place in it is made up. */
export interface Vessel {
  /** The official number: six digits, with leading zeros. */
  number: string;
  name: string;
  type: string;
  port: string;
  status: string;
  /** The day of registration, as `2024-03-04`. */
  registered: string;
  /** In metres. */
  length: number;
  /** Small boats have no radio, and so none. */
  callSign: string | null;
  built: number;
  hull: string;
  inspections: VesselInspection[];
}

export interface VesselInspection {
  date: string;
  kind: string;
  outcome: string;
  /** In euros. */
  fee: number;
}

const VESSEL_COUNT = 3184;
const SEED = 20_240_304;
const DAY = 86_400_000;
const FIRST_DAY = Date.UTC(1992, 0, 1);
const LAST_DAY = Date.UTC(2025, 11, 31);

/** In each list the earlier entries are the more common, as in a real register. */
export const TYPES = [
  'Fishing vessel',
  'Yacht',
  'Workboat',
  'Cargo ship',
  'Ferry',
  'Tug',
  'Research vessel',
  'Dredger',
];
export const PORTS = [
  'Skerrow Harbour',
  'Northwick',
  'Gannet Sound',
  'Port Ébène',
  'Kelda',
  'Saltmere',
  'Eider Bay',
  'Hvítavík',
  'Long Voe',
  'West Tarn',
];
export const STATUSES = ['Registered', 'Expired', 'Suspended', 'Scrapped'];

const HULLS = ['Steel', 'Fibreglass', 'Aluminium', 'Wood'];
const INSPECTION_KINDS = ['Hull survey', 'Safety equipment', 'Engine and fuel', 'Radio', 'Load line'];
const OUTCOMES = ['Passed', 'Passed with remarks', 'Repairs ordered'];
const FIRST_WORDS =
  `Amber Arctic Autumn Blue Bold Bright Coastal Copper Coral Crimson Distant Eastern Emerald Evening Fair
  Golden Grey Highland Island Ivory Jade Little Lucky Midnight Misty Morning Northern Ocean Polar Quiet Restless Royal
  Scarlet Silver Southern Steady Summer Swift Valiant Wandering Western Wild Winter Young`.split(/\s+/);
const SECOND_WORDS =
  `Albatross Anchor Aurora Beacon Breeze Comet Compass Cormorant Crest Curlew Dawn Dolphin Drift Falcon
  Fulmar Gale Harvest Heron Horizon Kestrel Lantern Marlin Meridian Narwhal Osprey Otter Pearl Petrel Plover Puffin
  Quest Reef Seal Spirit Spray Star Tern Tide Venture Voyager Wave Zephyr`.split(/\s+/);
const SUFFIXES = ['', '', '', ' II', ' III', ' IV'];

function pick(random: Random, items: string[]): string {
  return pickItem(random, items) ?? '';
}

function pickSkewed(random: Random, items: string[]): string {
  return pick(() => random() ** 2.2, items);
}

function between(random: Random, low: number, high: number): number {
  return low + Math.floor(random() * (high - low + 1));
}

function isoDay(time: number): string {
  return new Date(time).toISOString().slice(0, 10);
}

function generateInspections(random: Random, since: number): VesselInspection[] {
  const times = Array.from({ length: between(random, 0, 5) }, () => between(random, since, LAST_DAY));
  return times
    .sort((earlier, later) => later - earlier)
    .map((time) => ({
      date: isoDay(time),
      kind: pick(random, INSPECTION_KINDS),
      outcome: pickSkewed(random, OUTCOMES),
      fee: between(random, 30, 600) * 2.5,
    }));
}

function generateVessel(random: Random, serial: number): Vessel {
  const registered = FIRST_DAY + between(random, 0, (LAST_DAY - FIRST_DAY) / DAY) * DAY;
  const type = pickSkewed(random, TYPES);
  const length =
    (type === 'Cargo ship' || type === 'Ferry' ? between(random, 280, 1400) : between(random, 60, 380)) / 10;
  return {
    number: String(serial).padStart(6, '0'),
    name: `${pick(random, FIRST_WORDS)} ${pick(random, SECOND_WORDS)}${pick(random, SUFFIXES)}`,
    type,
    port: pickSkewed(random, PORTS),
    status: pickSkewed(random, STATUSES),
    registered: isoDay(registered),
    length,
    callSign: length < 10 ? null : `QS${serial}`,
    built: new Date(registered).getUTCFullYear() - between(random, 0, 15),
    hull: pickSkewed(random, HULLS),
    inspections: generateInspections(random, registered),
  };
}

/** The whole register, in order of official number. It is the same every time. */
export function generateVessels(): Vessel[] {
  const random = seededRandom(SEED);
  let serial = 4000;
  return Array.from({ length: VESSEL_COUNT }, () => generateVessel(random, (serial += between(random, 1, 25))));
}
