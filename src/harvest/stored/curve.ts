/** The records held after each page, against the requests sent by then. */
export type Curve = [requests: number, records: number][];

/** More than a plot is wide. */
const MOST_POINTS = 400;

/** A curve of bounded length with the same shape and the same end. */
export function thinCurve(curve: Curve): Curve {
  if (curve.length <= MOST_POINTS) return curve;
  const [allRequests = 0] = curve.at(-1) ?? [];
  const stretchOf = (requests: number): number => Math.floor((requests / (allRequests + 1)) * (MOST_POINTS / 2));
  return curve.filter(([requests], index) => {
    const next = curve[index + 1];
    return !next || stretchOf(next[0]) !== stretchOf(requests);
  });
}
