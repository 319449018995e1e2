/**
 * Options that save a sixth of the suite's CPU time. Tests end too soon for V8's optimising compilers to pay, and pages
 * make much short-lived garbage.
 */
export const THRIFTY_NODE = [
  '--max-opt=1',
  '--regexp-tier-up-ticks=100',
  '--min-semi-space-size=16',
  '--max-semi-space-size=32',
];
