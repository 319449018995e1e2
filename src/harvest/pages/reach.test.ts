import { expect, test } from 'vitest';
import { isInternalAddress } from './reach.ts';

test.for([
  ['10.1.2.3', true],
  ['192.168.0.7', true],
  ['fd00::1', true],
  ['127.0.0.1', false],
  ['::1', false],
  ['203.0.113.9', false],
] as const)('%s is internal: %s', ([address, internal]) => {
  expect(isInternalAddress(address)).toBe(internal);
});
