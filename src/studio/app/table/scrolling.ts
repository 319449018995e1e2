/** In pixels, as the style sheet has it. */
export const ROW_HEIGHT = 34;
/** Browsers cannot lay out an element much taller. Past it, a pixel of scrolling stands for several. */
const TALLEST = 10_000_000;

/** How a table's rows lie in a box that scrolls. */
export interface Track {
  /** The height of what is scrolled. */
  height: number;
  /** The first row in view, and where it is drawn. */
  viewAt(scrollTop: number): { first: number; top: number };
  /** The least change of scroll position that brings a row wholly into view. */
  showing(row: number, scrollTop: number): number;
}

export function trackOf(rows: number, boxHeight: number): Track {
  const fullHeight = rows * ROW_HEIGHT;
  const height = Math.min(fullHeight, TALLEST);
  const scale = height > boxHeight ? (fullHeight - boxHeight) / (height - boxHeight) : 1;
  return {
    height,
    viewAt(scrollTop) {
      const depth = scrollTop * scale;
      return { first: Math.floor(depth / ROW_HEIGHT), top: scrollTop - (depth % ROW_HEIGHT) };
    },
    showing(row, scrollTop) {
      const atTop = Math.floor((row * ROW_HEIGHT) / scale);
      const atBottom = Math.ceil(((row + 1) * ROW_HEIGHT - boxHeight) / scale);
      return Math.min(Math.max(scrollTop, atBottom), atTop);
    },
  };
}
