import type { Json, Row, Sighting } from '../../../core/row.ts';
import { sum } from '../../../core/statistics.ts';
import { type Page, pageFromText } from '../../../html/page.ts';
import type { PageRows } from '../../index.ts';
import { takeSnapshot } from '../../teach/snapshot.ts';
import type { Wrapper } from '../model.ts';
import { createWrapperReader, type WrapperReader } from '../../apply/reader.ts';
import { namesList } from '../../wording.ts';
import type { SiteReader, SiteReaderOptions } from './contract.ts';
import { columnsOf, type Design, renamed, restoreDesign, type SavedDesign, saveDesign } from './design.ts';
import { matchColumns } from './match-columns.ts';
import { haveChangedPlaces, type Profile, profilesOf, seemRenamed, valuesUnder } from './profiles.ts';
import { fixWrapper, type SamplePage } from './samples.ts';

/** The pages kept to learn the wrapper from: the first two, and later ones that show a new column or design. */
const FIRST_SAMPLES = 2;
const MAX_SAMPLES = 5;
/** The state is stored with every page, so past this many characters of samples only a new design adds one. */
const SAMPLE_BUDGET = 40_000;
const MAX_DESIGNS = 4;
/** Profiles are taken once there have been this many rows. Until then the layout itself is a guess. */
const MIN_PROFILED_ROWS = 4;
const MAX_BACKGROUND = 3;

interface Saved {
  /** Newest first. */
  designs: SavedDesign[];
  profiles: Profile[];
  samples: SamplePage[];
}

/** A reading, with the design that gave it. Without one, it is the wrapper's. */
interface Trial extends PageRows {
  page: Page;
  design?: Design;
}

interface Fixed {
  wrapper: Wrapper | null;
  read: WrapperReader | null;
  rows: Row[];
}

interface Site {
  designs: Design[];
  profiles: Profile[];
  samples: SamplePage[];
  background: Page[];
  /** Learned from the samples when first needed, which in most harvests is never. */
  fixed?: Fixed;
}

function rowsOf(sightings: Sighting[]): Row[] {
  return sightings.map(({ values }) => values);
}

function columnsIn({ designs }: Site): string[] {
  return [...new Set(designs.toReversed().flatMap(columnsOf))];
}

/** What the designs make of a page: the first reading that is beyond doubt, or else the first with any rows. */
function tryDesigns({ designs, profiles }: Site, page: Page, terms: string[]): Trial & { isSound: boolean } {
  const trials: (Trial & { isSound: boolean })[] = [];
  for (const design of designs) {
    const reading = design.reader.read(page, terms);
    const sightings = renamed(reading.sightings, design);
    const rows = rowsOf(sightings);
    const isSound = rows.length > 0 && !seemRenamed(rows, profiles) && !haveChangedPlaces(rows, profiles);
    const trial = { ...reading, sightings, page, design, isSound };
    if (isSound) return trial;
    trials.push(trial);
  }
  const doubtful = trials.find(({ sightings }) => sightings.length > 0) ?? trials.find(({ fit }) => fit === 'misfit');
  return doubtful ?? { page, sightings: [], fit: 'none', isSound: true };
}

function fixedOf(site: Site): Fixed {
  if (site.fixed) return site.fixed;
  const { wrapper, rows } = fixWrapper(
    site.samples,
    columnsIn(site),
    (page, terms) => tryDesigns(site, page, terms).sightings,
  );
  site.fixed = { wrapper, rows, read: wrapper && createWrapperReader(wrapper) };
  return site.fixed;
}

/** Discovers a changed page afresh, and finds the old columns in it. Failing that, the wrapper's own repair stands. */
function repair(site: Site, page: Page, terms: string[]): Trial {
  const { read, rows: remembered } = fixedOf(site);
  const repaired = read?.(page, terms).sightings ?? [];
  const design = { ...restoreDesign(), earlier: columnsIn(site) };
  for (const known of site.background) design.reader.learnBackground(known);
  const found = design.reader.learn(page, terms);
  const { profiles } = site;
  design.names = matchColumns(design.reader.columns(), {
    rows: rowsOf(found),
    profiles,
    remembered,
    repaired: rowsOf(repaired),
  });
  const core = profiles.filter((profile) => profile.core).map(({ name }) => name);
  const lost = core.filter((name) => ![...design.names.values()].includes(name));
  const notice = 'The site has changed the design of its results. The columns were found again, and keep their names.';
  if (lost.length === 0 && design.names.size > 0 && found.length >= repaired.length) {
    return { page, design, sightings: renamed(found, design), fit: 'repaired', notice };
  }
  if (
    repaired.length >= Math.max(1, found.length) &&
    core.every((name) => valuesUnder(rowsOf(repaired), name).length > 0)
  ) {
    return { page, sightings: repaired, fit: 'repaired', notice };
  }
  const missing = namesList(lost.length > 0 ? lost : columnsIn(site));
  return {
    page,
    sightings: [],
    fit: 'misfit',
    notice: `The site has changed the design of its results, and ${missing} could not be found with certainty.`,
  };
}

function tryPage(site: Site, page: Page, terms: string[]): Trial {
  const { isSound, ...trial } = tryDesigns(site, page, terms);
  if (isSound || site.profiles.length === 0) return trial;
  const repaired = repair(site, page, terms);
  // Records of another kind have other columns. Nothing is lost or misplaced by keeping them as they were read.
  const isOtherKind = trial.sightings.length > 0 && !haveChangedPlaces(rowsOf(trial.sightings), site.profiles);
  return repaired.fit === 'misfit' && isOtherKind ? trial : repaired;
}

/** Keeps a page as a sample if it shows something that the samples do not. */
function takeSample(site: Site, trial: Trial, terms: string[], redact: (text: string) => string): void {
  const { samples, profiles } = site;
  const rows = rowsOf(trial.sightings);
  const unprofiled = columnsIn(site).filter(
    (column) => !profiles.some(({ name }) => name === column) && valuesUnder(rows, column).length > 0,
  );
  const isProfiled = unprofiled.length > 0 && (profiles.length > 0 || rows.length >= MIN_PROFILED_ROWS);
  if (isProfiled) {
    // A column that turns up late is not one that every record has.
    const isLate = profiles.length > 0;
    profiles.push(...profilesOf(rows, unprofiled).map((profile) => ({ ...profile, core: profile.core && !isLate })));
  }
  for (const profile of profiles)
    profile.core &&= trial.fit === 'repaired' || valuesUnder(rows, profile.name).length > 0;
  const hasRoom = sum(samples.map(({ snapshot }) => snapshot.length)) < SAMPLE_BUDGET;
  const isNewDesign = trial.fit === 'repaired' && trial.design !== undefined;
  if (!isNewDesign && !(hasRoom && samples.length < MAX_SAMPLES && (isProfiled || samples.length < FIRST_SAMPLES)))
    return;
  const source = redact(trial.page.source);
  const snapshot = takeSnapshot(source === trial.page.source ? trial.page : pageFromText(source, trial.page.url));
  site.samples = [{ url: redact(trial.page.url), terms, snapshot }, ...samples].slice(0, MAX_SAMPLES);
  site.fixed = undefined;
}

/** Reads a site by what discovery finds, checks each page against the first ones, and repairs after a redesign. */
export function createDiscoveringReader({ saved, redact = (text) => text }: SiteReaderOptions): SiteReader {
  const { designs = [undefined], profiles = [], samples = [] } = structuredClone(saved ?? {}) as Partial<Saved>;
  const site: Site = { designs: designs.map(restoreDesign), profiles, samples, background: [] };
  const revisionOf = (): number => sum(site.designs.map(({ reader }) => reader.revision));
  // A harvest reads each page and then learns from it, and a repair is too slow to make twice.
  let last: Trial | undefined;
  // The same object for as long as nothing is learned, so that a harvest need not store it again.
  let state: Saved | undefined;

  function learn(page: Page, terms: string[]): Sighting[] {
    state = undefined;
    let trial = last?.page === page ? last : tryPage(site, page, terms);
    // The caller knows that the page has results. If no design finds them, they may be the old columns in a new one.
    if (trial.fit === 'none' && site.profiles.length > 0) {
      const repaired = repair(site, page, terms);
      if (repaired.fit === 'repaired') trial = repaired;
    }
    last = undefined;
    if (trial.fit === 'misfit' || (trial.fit === 'repaired' && !trial.design)) return trial.sightings;
    const design = trial.design ?? (site.designs[0] as Design);
    const isKnown = site.designs.includes(design);
    if (!isKnown) site.designs = [design, ...site.designs].slice(0, MAX_DESIGNS);
    const sightings = isKnown ? renamed(design.reader.learn(page, terms), design) : trial.sightings;
    const columns = columnsIn(site);
    // Discovery may rename its columns as it sees more of them.
    if (site.profiles.some(({ name }) => !columns.includes(name))) site.profiles = [];
    if (sightings.length > 0) takeSample(site, { ...trial, sightings }, terms, redact);
    return sightings;
  }

  return {
    learn,
    read(page, terms) {
      last = tryPage(site, page, terms);
      return { sightings: last.sightings, fit: last.fit, notice: last.notice };
    },
    learnBackground(page) {
      if (site.background.length < MAX_BACKGROUND) site.background.push(page);
      for (const { reader } of site.designs) reader.learnBackground(page);
      last = state = undefined;
    },
    get revision() {
      return revisionOf();
    },
    columns: () => columnsIn(site),
    wrapper: () => fixedOf(site).wrapper,
    save: () =>
      (state ??= {
        designs: site.designs.map(saveDesign),
        profiles: site.profiles,
        samples: site.samples,
      }) as unknown as Json,
  };
}
