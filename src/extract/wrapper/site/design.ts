import type { Json, Sighting } from '../../../core/row.ts';
import { createLayoutReader, type RowReader } from '../../index.ts';

/** One design of a site's result pages: the reader that discovered it, and the site's names for its columns. */
export interface Design {
  reader: RowReader;
  names: Map<string, string>;
  /** The columns that the site had before this design. */
  earlier: string[];
}

export interface SavedDesign {
  reader: Json;
  names: [own: string, site: string][];
  earlier: string[];
}

export function restoreDesign(saved?: SavedDesign): Design {
  return { reader: createLayoutReader(saved?.reader), names: new Map(saved?.names), earlier: saved?.earlier ?? [] };
}

export function saveDesign({ reader, names, earlier }: Design): SavedDesign {
  return { reader: reader.save(), names: [...names], earlier };
}

/** The site's name for a column of a later design. One that is new to the site takes no name of the earlier columns. */
function siteName({ names, earlier }: Design, column: string): string {
  const matched = names.get(column);
  if (matched !== undefined) return matched;
  let name = column;
  for (let number = 2; earlier.includes(name); number++) name = `${column}_${number}`;
  return name;
}

/** A later design's sightings in the site's columns. */
export function renamed(sightings: Sighting[], design: Design): Sighting[] {
  const { earlier } = design;
  if (earlier.length === 0) return sightings;
  const blanks = earlier.map((column) => [column, null] as const);
  return sightings.map((sighting) => {
    const cells = Object.entries(sighting.values).map(([column, value]) => [siteName(design, column), value] as const);
    return { ...sighting, values: Object.fromEntries([...blanks, ...cells]) };
  });
}

export function columnsOf(design: Design): string[] {
  return design.reader.columns().map((column) => siteName(design, column));
}
